import HTML
import TrigpointAPI
import TrigpointCommon
import TrigpointRoutes
import TrigpointServices

extension Pages {
    static let removed: PathTemplate = "\(prefix: moderation)/removed"
    static let blocks: PathTemplate = "\(prefix: moderation)/blocked"
    static let statistics: PathTemplate = "\(prefix: moderation)/statistics"
    static let ruling: PathTemplate = "\(prefix: report)/ruling"
    package static let sendFeedback: PathTemplate = "\(prefix: project)/send-feedback"
}

extension Project {
    var isModerated: Bool {
        isPublic
            || [.feed, .flags, .approval, .holdForRelease, .comments, .openJoining, .anonymousReports].contains(
                where: has)
    }
}

extension PageRoutes {
    mutating func addModerationPages(_ services: Services) {
        let moderation = services.moderation
        @Sendable func screens(_ context: PageContext) async throws -> ModerationScreens {
            try await ModerationScreens(context, services)
        }

        for (page, removed) in [(Pages.moderation, false), (Pages.removed, true)] {
            addScreen(page) { context, _ in
                let cases = try await moderation.cases(
                    in: context.slug, removed: removed, context.page(of: 30), as: context.caller)
                return try await screens(context).cases(cases, areRemoved: removed)
            }
        }
        addForm(Pages.ruling) { context, form in
            let ruling = try Ruling(
                action: form.required("action"), comment: form.optional("comment"), reason: form["reason"])
            try await moderation.rule(on: context.path(.report), in: context.slug, ruling, as: context.caller)
            return context.redirect(
                to: RulingReturnPage(rawValue: form["from"])?.page ?? Pages.moderation, notice: .saved)
        }

        addScreen(Pages.blocks) { context, form in
            let people = try await moderation.blocked(in: context.slug, context.page, as: context.caller)
            return try await screens(context).blocked(people, form)
        } onSubmit: { context, form in
            _ = try await services.projects.project(context.slug, as: context.caller, needing: .reviewer)
            do {
                try await moderation.setBlocked(
                    form.values["unblock"] == nil, user: form.values["unblock"] ?? form["user"], in: context.slug,
                    as: context.caller)
            } catch let problem as Problem where problem.code == .notFound {
                throw Problem.invalid("user", "belongs to no account")
            }
            return context.redirect(to: Pages.blocks, notice: .saved)
        }

        addScreen(Pages.feedback) { context, _ in
            let feedback = try await services.feedback.feedback(to: context.slug, context.page, as: context.caller)
            return try await screens(context).feedback(feedback)
        }
        addScreen(Pages.statistics) { context, _ in
            let days = try await services.statistics.days(of: context.slug, as: context.caller)
            return try await screens(context).statistics(days)
        }

        addScreen(Pages.sendFeedback) { context, form in
            let project = try await services.projects.project(context.slug, as: context.caller)
            return Screen(localized("Feedback"), .card, in: (project, .gallery)) {
                Tag.h1 { localized("Send feedback") }
                form.post(to: Pages.sendFeedback.url(project), button: localized("Send")) {
                    form.textArea(
                        "text", localized("Your message"), help: localized("Only the project’s owners read it."))
                }
            }
        } onSubmit: { context, form in
            try await services.feedback.send(FeedbackDraft(text: form["text"]), to: context.slug, as: context.caller)
            return context.redirect(to: Pages.gallery, notice: .sent)
        }
    }
}
