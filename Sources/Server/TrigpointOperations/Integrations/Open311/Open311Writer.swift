import Cryptography
import Database
import TrigpointAPI
import TrigpointCommon
import TrigpointServices
import TrigpointStore

/// Handles Open311's POST requests, which need an API key. It uses the same services as Trigpoint's own API.
package struct Open311Writer: Sendable {
    let store: Store
    let services: Services

    /// Authenticates an `api_key`, which is one of this project's integration keys or a user's token.
    package func caller(with key: String?, to slug: String, from visitor: Caller) async throws -> Caller {
        guard let secret = key.map(Secret.init(presented:)) else { throw Problem.forbidden("An api_key is required.") }
        if let bearer = try await services.integrationKeys.bearer(of: secret, .open311, from: visitor),
            bearer.slug == slug
        {
            return bearer.caller
        }
        guard let credential = try await services.signIns.credential(for: secret) else {
            throw Problem.forbidden("The api_key is not valid.")
        }
        return Caller(credential: credential, address: visitor.address, origin: visitor.origin)
    }

    package func create(
        _ post: Open311Post, for service: Open311Service, in project: some ProjectDetails, as caller: Caller
    ) async throws -> Open311Document {
        var submission = try Submission(
            post.draft(for: service, in: project), photoCount: post.photos.count, arrival: store.clock())
        submission.isFromThePublic = true
        let receipt = try await services.submissions.submit(
            submission, id: Report.ID(), photos: post.photos, to: project.slug, as: caller)
        let notice = receipt.report.withheld == nil ? nil : "It will be listed once a reviewer has seen it."
        return .list(
            "request",
            [
                .record([
                    "service_request_id": .text(receipt.report.id.description), "service_notice": .text(notice),
                    "account_id": .text(nil),
                ])
            ])
    }

    /// Applies a status update. Its text becomes a comment or, where that is not possible, a note to the author.
    /// Repeating an update changes nothing.
    package func update(_ post: Open311Post, in project: some ProjectDetails, as caller: Caller) async throws
        -> Open311Document
    {
        guard let id = Report.ID(try post.required("service_request_id")) else { throw Problem.noSuchReport }
        let (slug, parts) = (project.slug, [caller.user?.id.description, try post.required("update_id")])
        let text = try (post["description"] ?? "Updated through Open311.").validText(
            "description", maxLength: TextLimit.text)
        guard let sent = Open311Status(rawValue: try post.required("status").uppercased()) else {
            let known = Open311Status.allCases.map(\.rawValue)
            throw Problem.invalid("status", "must be one of \(known.joined(separator: ", "))")
        }
        guard post.photos.isEmpty else { throw Problem.invalid("media", "cannot be added to a request") }
        let report = try await services.reports.report(id, in: slug, as: caller)
        let noteID = Review.ID(derivedFrom: parts)
        func stored() async throws -> Int64? {
            try await store.read { db in
                try db.value(
                    """
                    SELECT key FROM events WHERE project_key = \(db.projects.find(slug, for: caller).key) AND report_id = \(id)
                        AND details = \(json: [noteID])
                    """)
            }
        }
        if try await stored() == nil {
            if let status = try status(for: sent, of: report, in: project) {
                _ = try await services.editor.edit(id, in: slug, ReportEdit(status: status), as: caller)
            }
            if project.has(.comments), report.withheld == nil, text.unicodeScalars.count <= Comments.maxLength {
                _ = try await services.comments.add(
                    CommentDraft(text: text), id: ReportComment.ID(derivedFrom: parts), to: id, in: slug, as: caller)
            } else {
                _ = try await services.reviews.review(
                    id, in: slug, ReviewDraft(id: noteID, action: .note, text: text), as: caller)
            }
        }
        return .list(
            "request_update",
            [.record(["update_id": .text(try await stored().map(String.init)), "account_id": .text(nil)])])
    }

    /// Returns the status to set, or nil if the report's current status already fits. `OPEN` and `CLOSED` never
    /// overwrite a more specific status.
    private func status(for sent: Open311Status, of report: Report, in project: some ProjectDetails) throws -> String? {
        let meaning = sent.meaning
        let fitting = project.open311Statuses(areOpen: [.open, .scheduled].contains(meaning))
        let exact = fitting.first { project.open311Meaning(of: $0) == meaning }
        let suffices = sent.isGeneral || exact == nil || project.open311Meaning(of: report.status) == meaning
        if suffices, fitting.contains(report.status) { return nil }
        guard let status = exact ?? fitting.first else {
            throw Problem.invalid("status", "cannot be closed: no status of this project means that")
        }
        return status
    }
}
