import HTTPServer
import TrigpointAPI

extension Pages {
    static let vote: PathTemplate = "\(prefix: report)/vote"
    static let comments: PathTemplate = "\(prefix: report)/comments"
    static let deleteComment: PathTemplate = "\(prefix: comments)/\(.comment)/delete"
}

extension Routes {
    mutating func addReactionForms(_ features: Features) {
        addForm(Pages.vote) { call, form in
            _ = try await features.votes.cast(
                Vote(value: form.required("value")), on: call.path(.report), in: call.slug, as: call.caller)
            return .redirect(to: call.url(Pages.report) + "#reactions")
        }
        let screen: ScreenBuilder = { try await ReportScreen($0, sent: $1, features).screen }
        addForm(Pages.comments, on: screen) { call, form in
            _ = try await features.comments.add(
                CommentDraft(text: form["text"]), id: form.required("comment"), to: call.path(.report), in: call.slug,
                as: call.caller)
            return .redirect(to: call.url(Pages.report) + "#comments")
        }
        addForm(Pages.deleteComment) { call, _ in
            try await features.comments.delete(
                call.path(.comment), from: call.path(.report), in: call.slug, as: call.caller)
            return .redirect(to: call.url(Pages.report) + "#comments")
        }
    }
}
