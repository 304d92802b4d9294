import HTML
import HTTPServer
import TrigpointAPI

extension Pages {
    static let flag: PathTemplate = "\(prefix: report)/flag"
}

extension Routes {
    mutating func addFlagPage(_ features: Features) {
        addScreen(Pages.flag) { call, form in
            _ = try call.caller.signedIn()
            let report = try await features.reports.report(call.path(.report), in: call.slug, as: call.caller)
            let comment = try call.query(.comment)
            let project = try await features.projects.project(call.slug, as: call.caller)
            let heading = project.has(.feed) ? say("Flag this post") : say("Flag this report")
            return Screen(say("Flag"), .card, in: (project, .gallery)) {
                Tag.h1 { comment == nil ? heading : say("Flag this comment") }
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
