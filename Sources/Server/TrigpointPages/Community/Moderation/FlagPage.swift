import HTML
import TrigpointAPI
import TrigpointCommon
import TrigpointRoutes
import TrigpointServices

extension Pages {
    package static let flag: PathTemplate = "\(prefix: report)/flag"
}

extension PageRoutes {
    mutating func addFlagPage(_ services: Services) {
        addScreen(Pages.flag) { context, form in

            let report = try await services.reports.report(context.path(.report), in: context.slug, as: context.caller)
            let comment = try context.query(.comment)
            let project = try await services.projects.project(context.slug, as: context.caller)
            let heading = project.has(.feed) ? localized("Flag this post") : localized("Flag this report")
            return Screen(localized("Flag"), .card, in: (project, .gallery)) {
                Tag.h1 { comment == nil ? heading : localized("Flag this comment") }
                Tag.p("muted") {
                    localized(
                        "The reviewers will look at \(report.headline.quoted). Its author is not told who flagged.")
                }
                form.post(to: context.url(Pages.flag, Argument(.comment, comment)), button: localized("Flag")) {
                    form.textArea("reason", localized("What is wrong with it?"), help: localized("Optional."))
                }
            }
        } onSubmit: { context, form in
            let (id, draft) = try (
                context.path(.report), FlagDraft(comment: context.query(.comment), reason: form["reason"])
            )
            try await services.flags.flag(id, in: context.slug, draft, as: context.caller)
            // The flag may have hidden the report, so its page may no longer be visible.
            let hasGallery = try await services.projects.project(context.slug, as: context.caller).hasGallery
            return context.redirect(
                to: draft.comment != nil ? Pages.report : hasGallery ? Pages.gallery : Pages.project, notice: .flagged)
        }
    }
}
