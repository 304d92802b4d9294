import CommandLineSupport
import Foundation
import TrigpointKit

/// A project that the user is allowed to send reports to.
struct UploadTarget {
    let destination: Outbox.Destination
    let user: User
    let project: Project
    let forms: ProjectForms

    init(slug: String, client: Client, retrying options: Outbox.SendOptions) async throws {
        let (user, project, forms) = try await options.retrying {
            try await (client.currentUser(), client.project(slug), client.forms(of: slug))
        } onFirstFailure: { error in
            Terminal.note("Trying again: \(error)".printable)
        }
        guard project.can?.contains(where: { $0 == .post || $0 == .join }) == true else {
            throw Failure("you may not add to \(slug). Ask one of its owners.")
        }
        destination = Outbox.Destination(server: client.server, user: user.id, project: slug)
        (self.user, self.project, self.forms) = (user, project, forms)
    }

    func draft(for photo: HashedFile, like template: ReportDraft) -> ReportDraft {
        var draft = titled(template, after: photo.name)
        draft.id = Report.ID(project: project.id, user: user.id, photo: photo.digest)
        return draft
    }

    /// Returns the draft with the file name as its fallback title, for a project that requires a title.
    func titled(_ draft: ReportDraft, after fileName: String) -> ReportDraft {
        var draft = draft
        draft.fallbackTitle = draft.fallbackTitle ?? fileName.printable
        return draft
    }
}

extension String {
    var isBlank: Bool { allSatisfy(\.isWhitespace) }
}
