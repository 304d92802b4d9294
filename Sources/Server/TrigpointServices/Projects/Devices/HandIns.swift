import Cryptography
import Database
import Foundation
import TrigpointAPI
import TrigpointStore

/// Lets a reviewer hand in what a phone has saved, so that it stays the work of the phone's user.
package struct HandIns: Sendable {
    let store: Store

    /// Returns the phone's user as the caller. If the permit does not hold, or that user can no longer post, the work
    /// is the caller's own, so that it can still be rescued.
    package func author(
        of subject: HandInPermit.Subject, by permit: HandInPermit, in slug: String, as caller: Caller
    ) async throws -> Caller {
        guard let sender = caller.user, let key = P256PublicKey(base64: permit.publicKey),
            let signature = Data(base64Encoded: permit.signature),
            key.verifies(Array(signature), of: Array(subject.text(inProject: slug).utf8))
        else { return caller }
        let user: User? = try await store.read { db in
            let access = try db.projects.find(slug, for: caller)
            guard access.grants(.reviewer), let device = try db.devices.find(with: key, in: access),
                device.revokedAt == nil, device.user.id != sender.id,
                let user = try db.users.find(where: "id = \(device.user.id) AND deactivated_at IS NULL")
            else { return nil }
            do { _ = try db.projects.find(slug, forPoster: user) } catch is Problem { return nil }
            return user
        }
        guard let user else { return caller }
        var author = caller
        (author.credential, author.handedInBy) = (Credential(unstoredFor: user), sender)
        return author
    }
}

extension Connection {
    /// Records who has handed in the caller's work, if someone has.
    func noteHandIn(
        for caller: Caller, in slug: String, at now: Timestamp, report: Report.ID? = nil, task: FieldTask.ID? = nil
    ) throws {
        guard let sender = caller.handedInBy else { return }
        let kind = report != nil ? "report" : task != nil ? "answer" : "path"
        try events.emit(
            .handedIn, in: projects.find(slug, seenBy: sender), at: now, report: report, task: task, details: [kind])
    }
}
