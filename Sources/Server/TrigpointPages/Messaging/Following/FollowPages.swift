import HTML
import HTTPServer
import TrigpointAPI
import TrigpointCommon
import TrigpointRoutes
import TrigpointServices

extension Pages {
    package static let addToReport: PathTemplate = "\(prefix: follow)/add"
    package static let followByMail: PathTemplate = "\(prefix: follow)/email"
    static let followedPhoto: PathTemplate = "\(prefix: follow)/photos/\(.photo)"
    package static let eraseFollowed: PathTemplate = "\(prefix: follow)/erase"
}

extension PageRoutes {
    /// Adds the pages behind a report's private link, and behind the links in its mails.
    mutating func addFollowPages(_ services: Services) {
        let following = services.following
        let screen: ScreenBuilder = { context, form in
            try await FollowScreen(
                followed: following.report(at: context.path(.secret)), context: context, sent: form,
                canSendMail: following.canSendMail
            ).screen
        }
        addScreen(Pages.follow, screen)
        addPage(.post, Pages.addToReport) { context in
            let secret = try context.path(.secret)
            _ = try await following.report(at: secret)
            let posted = try await services.residents.receive(context.request.body, from: context.caller)
            var form = Form(values: posted.values)
            do {
                if let refusal = posted.refusal { throw refusal }
                try await following.add(
                    form["text"], photos: posted.photos, reopens: form["reopens"] == "true",
                    id: form.required("update"), at: secret,
                    from: context.caller.signedOut)
                return context.redirect(to: Pages.follow, notice: .added)
            } catch {
                form.problem = try Problem(mendable: error)
                return context.show(try await screen(context, form), status: form.problem?.status ?? 422)
            }
        }
        addForm(Pages.followByMail, on: screen) { context, form in
            try await following.setEmail(form["email"], at: context.path(.secret))
            return context.redirect(to: Pages.follow, notice: .saved)
        }
        addPage(.get, Pages.followedPhoto) { context in
            try await services.pictures.response(
                to: context.request, with: following.permit(for: context.path(.photo), at: context.path(.secret)))
        }
        addPage(.post, Pages.followedPhoto) { context in
            let secret = try context.path(.secret)
            _ = try await following.report(at: secret)
            try await following.retouch(
                context.path(.photo), context.json(), replacingFound: context.query(.replacesFound) == true, at: secret)
            return Response(status: 204)
        }
        addScreen(Pages.eraseFollowed) { context, form in
            let followed = try await following.report(at: context.path(.secret))
            return privateCard(localized("Erase your report?"), in: followed.project) {
                Tag.p {
                    localized(
                        "Its text, photos and place, and your e-mail address, are erased for good. Nobody will deal with it after that."
                    )
                }
                form.post(to: context.url(Pages.eraseFollowed), button: localized("Erase it for good"), style: "danger")
                {}
                Tag.a(.href(context.url(Pages.follow))) { localized("Keep it") }
            }
        } onSubmit: { context, _ in
            let project = try await following.report(at: context.path(.secret)).project
            try await following.erase(at: context.path(.secret))
            return .redirect(
                to: (project.hasPublicSite ? Pages.site : Pages.gallery).url(project, Argument(.notice, .reportErased)))
        }
        addMailedLinks(following)
    }

    /// Mail scanners open links, so each of these pages acts only when its button is pressed.
    private mutating func addMailedLinks(_ following: Following) {
        addScreen(Pages.confirmFollowing) { context, form in
            guard let project = try await following.project(ofMailedLink: context.path(.secret)) else {
                throw Problem.linkExpired
            }
            return privateCard(localized("Get news of your report"), in: project) {
                form.post(to: context.url(Pages.confirmFollowing), button: localized("Confirm my address")) {}
            }
        } onSubmit: { context, _ in
            .redirect(to: try await following.confirmEmail(with: context.path(.secret)))
        }
        addScreen(Pages.unsubscribe) { context, form in
            try await privateCard(
                localized("Stop these mails?"), in: following.project(ofMailedLink: context.path(.secret))
            ) {
                form.post(to: context.url(Pages.unsubscribe), button: localized("Stop the mails")) {}
            }
        }
        // A mail program posts here by itself, from no page (RFC 8058).
        addPage(.post, Pages.unsubscribe, acceptsOtherSites: true) { context in
            let project = try await following.project(ofMailedLink: context.path(.secret))
            try await following.unsubscribe(with: context.path(.secret))
            return context.show(
                privateCard(localized("The mails have stopped"), in: project) {
                    Tag.p { localized("Your address has been erased from this report.") }
                })
        }
    }
}

private func privateCard(_ title: String, in project: Project?, @HTMLBuilder content: () -> HTML) -> Screen {
    var screen = Screen(title, .card, in: project.map { ($0, .reports) }) {
        Tag.h1 { title }
        content()
    }
    screen.isUnlisted = true
    return screen
}
