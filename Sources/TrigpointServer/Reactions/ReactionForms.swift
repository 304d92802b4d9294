import HTML
import HTTPServer
import TrigpointAPI

extension Pages {
    static let vote: PathTemplate = "\(prefix: report)/vote"
    static let comments: PathTemplate = "\(prefix: report)/comments"
    static let deleteComment: PathTemplate = "\(prefix: comments)/\(.comment)/delete"
    static let flag: PathTemplate = "\(prefix: report)/flag"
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

        addScreen(Pages.flag) { call, form in
            _ = try call.caller.signedIn()
            let report = try await features.reports.report(call.path(.report), in: call.slug, as: call.caller)
            let comment = try call.query(.comment)
            return Screen(
                say("Flag"), .card, in: (try await features.projects.project(call.slug, as: call.caller), .gallery)
            ) {
                Tag.h1 { comment == nil ? say("Flag this post") : say("Flag this comment") }
                Tag.p("muted") {
                    say("The reviewers will look at \(report.headline.quoted). Its author is not told who flagged.")
                }
                form.post(to: call.url(Pages.flag, Argument(.comment, comment)), button: say("Flag")) {
                    form.textArea("reason", say("What is wrong with it?"), help: say("Optional."))
                }
            }
        } onSubmit: { call, form in
            let (id, draft) = try (call.path(.report), FlagDraft(comment: call.query(.comment), reason: form["reason"]))
            try await features.flags.flag(id, in: call.slug, draft, as: call.caller)
            // This flag may have hidden it.
            return call.redirect(to: draft.comment == nil ? Pages.gallery : Pages.report, notice: .flagged)
        }
    }
}
