import Cryptography
import Database
import SystemSupport
import TrigpointAPI
import TrigpointCommon
import TrigpointStore

/// Serves the reports and files of a share to anyone who has its secret.
package struct Shares: Sendable {
    /// The content of the page that a mail's link opens.
    package struct Album: Sendable {
        package let project: Project
        package let sender: String
        package let subject: String
        package let message: String
        package let reports: [ReportSummary]
        package let expiresAt: Timestamp
    }

    let store: Store

    package func album(_ secret: Secret) async throws -> Album {
        try await store.readInPresentLanguage { db in
            let share = try db.shares.find(secret, at: store.clock())
            let texts: [(String, String)] = try db.rows(
                "SELECT subject, message FROM mails WHERE share_hash = \(secret.digest)"
            ) { try ($0["subject"], $0["message"]) }
            guard let (subject, message) = texts.first else { throw Problem.shareEnded }
            return Album(
                project: share.access.payload, sender: share.access.user?.name ?? "", subject: subject,
                message: message,
                reports: try db.shares.summaries(
                    of: share.reports, in: share.access,
                    asCopies: db.mails.style(where: "share_hash = \(secret.digest)") != nil),
                expiresAt: share.expiresAt)
        }
    }

    package func permit(for photo: Photo.ID, size: PictureSize?, with secret: Secret) async throws -> Pictures.Permit {
        try await store.read { db in
            let share = try db.shares.find(secret, at: store.clock())
            return try db.photos.permit(for: photo, size: size, among: share.visibleReports, in: share.access.project)
        }
    }

    /// Returns the copy that a mail's link offers in place of the original, or nil if it offers the original.
    package func copy(of id: Photo.ID, with secret: Secret) async throws -> PhotoCopy? {
        try await store.read { db in
            let share = try db.shares.find(secret, at: store.clock())
            guard let style = try db.mails.style(where: "share_hash = \(secret.digest)") else { return nil }
            let (report, photo) = try db.reports.find(withPhoto: id, among: share.visibleReports, in: share.access)
            return try PhotoCopy(of: photo, in: report, style: style, access: share.access, db)
        }
    }

    /// Opens a shared report's voice note. Mails do not include voice notes, so only a webhook's share has them.
    package func voiceNote(of report: Report.ID, with secret: Secret) async throws -> (note: VoiceNote, file: File) {
        let note = try await store.read { db in
            let share = try db.shares.find(secret, at: store.clock())
            let condition: SQL = "\(share.visibleReports) AND reports.id = \(report)"
            let found = try db.reports.list(where: condition, in: share.access, PageRequest(limit: 1))
            return share.isMailed ? nil : found.features.first?.voiceNote
        }
        guard let note, let hash = SHA256Digest(note.sha256) else {
            throw Problem.notFound("This link holds no such voice note.")
        }
        return (note, try await store.files.open(.original(hash)))
    }
}
