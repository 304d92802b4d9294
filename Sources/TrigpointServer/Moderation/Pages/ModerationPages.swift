import HTML
import HTTPServer
import TrigpointAPI

extension Pages {
    static let moderation: PathTemplate = "\(prefix: project)/moderation"
    static let removed: PathTemplate = "\(prefix: moderation)/removed"
    static let blocks: PathTemplate = "\(prefix: moderation)/blocked"
    static let feedback: PathTemplate = "\(prefix: moderation)/feedback"
    static let statistics: PathTemplate = "\(prefix: moderation)/statistics"
    static let ruling: PathTemplate = "\(prefix: report)/ruling"
    static let sendFeedback: PathTemplate = "\(prefix: project)/send-feedback"
}

extension Project {
    var isModerated: Bool {
        [.feed, .flags, .approval, .holdForRelease, .comments, .openJoining, .anonymousReports].contains(where: has)
    }
}

extension Routes {
    mutating func addModerationPages(_ features: Features) {
        let moderation = features.moderation
        @Sendable func screens(_ call: Call) async throws -> ModerationScreens {
            try await ModerationScreens(call, features)
        }

        for (page, removed) in [(Pages.moderation, false), (Pages.removed, true)] {
            addScreen(page) { call, _ in
                let cases = try await moderation.cases(
                    in: call.slug, removed: removed, call.page(of: 30), as: call.caller)
                return try await screens(call).cases(cases, areRemoved: removed)
            }
        }
        addForm(Pages.ruling) { call, form in
            let ruling = try Ruling(action: form.required("action"), comment: form.optional("comment"))
            try await moderation.rule(on: call.path(.report), in: call.slug, ruling, as: call.caller)
            return call.redirect(to: RulingPlace(rawValue: form["from"])?.page ?? Pages.moderation, notice: .saved)
        }

        addScreen(Pages.blocks) { call, form in
            let people = try await moderation.blocked(in: call.slug, call.page, as: call.caller)
            return try await screens(call).blocked(people, form)
        } onSubmit: { call, form in
            _ = try await features.projects.project(call.slug, as: call.caller, needing: .reviewer)
            do {
                try await moderation.setBlocked(
                    form.values["unblock"] == nil, user: form.values["unblock"] ?? form["user"], in: call.slug,
                    as: call.caller)
            } catch let problem as Problem where problem.code == .notFound {
                throw Problem.invalid("user", "belongs to no account")
            }
            return call.redirect(to: Pages.blocks, notice: .saved)
        }

        addScreen(Pages.feedback) { call, _ in
            let feedback = try await features.feedback.feedback(to: call.slug, call.page, as: call.caller)
            return try await screens(call).feedback(feedback)
        }
        addScreen(Pages.statistics) { call, _ in
            let days = try await features.statistics.days(of: call.slug, as: call.caller)
            return try await screens(call).statistics(days)
        }

        addScreen(Pages.sendFeedback) { call, form in
            let project = try await features.projects.project(call.slug, as: call.caller)
            return Screen(say("Feedback"), .card, in: (project, .gallery)) {
                Tag.h1 { say("Send feedback") }
                form.post(to: Pages.sendFeedback.url(project), button: say("Send")) {
                    form.textArea("text", say("Your message"), help: say("Only the project’s owners read it."))
                }
            }
        } onSubmit: { call, form in
            try await features.feedback.send(FeedbackDraft(text: form["text"]), to: call.slug, as: call.caller)
            return call.redirect(to: Pages.gallery, notice: .sent)
        }
    }
}
