import TrigpointAPI
import TrigpointCommon
import TrigpointRoutes
import TrigpointServices

extension Pages {
    package static let vote: PathTemplate = "\(prefix: report)/vote"
    package static let comments: PathTemplate = "\(prefix: report)/comments"
    package static let deleteComment: PathTemplate = "\(prefix: comments)/\(.comment)/delete"
}

extension PageRoutes {
    mutating func addReactionForms(_ services: Services) {
        addForm(Pages.vote) { context, form in
            _ = try await services.votes.cast(
                Vote(value: form.required("value")), on: context.path(.report), in: context.slug, as: context.caller)
            return .redirect(to: context.url(Pages.report) + "#reactions")
        }
        let screen: ScreenBuilder = { try await ReportScreen($0, sent: $1, services).screen }
        addForm(Pages.comments, on: screen) { context, form in
            _ = try await services.comments.add(
                CommentDraft(text: form["text"]), id: form.required("comment"), to: context.path(.report),
                in: context.slug,
                as: context.caller)
            return .redirect(to: context.url(Pages.report) + "#comments")
        }
        addForm(Pages.deleteComment) { context, _ in
            try await services.comments.delete(
                context.path(.comment), from: context.path(.report), in: context.slug, as: context.caller)
            return .redirect(to: context.url(Pages.report) + "#comments")
        }
    }
}
