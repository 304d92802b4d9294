import HTML
import TrigpointAPI
import TrigpointCommon
import TrigpointRoutes
import TrigpointServices

extension Pages {
    package static let person: PathTemplate = "\(prefix: project)/people/\(.user)"
    package static let mute: PathTemplate = "\(prefix: person)/mute"
    static let profile: PathTemplate = "\(prefix: account)/profile"
    static let portrait: PathTemplate = "\(prefix: account)/picture"
    static let removePortrait: PathTemplate = "\(prefix: portrait)/remove"
}

extension Person {
    func link(in project: Project) -> HTML { Tag.a(.href(Pages.person.url(project, Argument(.user, name)))) { name } }
}

extension PageRoutes {
    mutating func addPeoplePages(_ services: Services) {
        addScreen(Pages.person) { context, _ in
            let name = try context.path(.user)
            return try await personScreen(
                services.profiles.profile(of: name, in: context.slug, as: context.caller).profile,
                posts: services.feed.posts(
                    in: context.slug, FeedQuery(author: name), context.page(of: 36), as: context.caller),
                in: services.projects.project(context.slug, as: context.caller),
                isMuted: context.caller.user.map { $0.name.comparisonKey != name.comparisonKey } == true
                    ? services.mutes.muted(as: context.caller).contains { $0.name.comparisonKey == name.comparisonKey }
                    : nil)
        }
        addForm(Pages.mute) { context, form in
            try await services.mutes.setMuted(form["mutes"] == "true", user: context.path(.user), as: context.caller)
            return context.redirect(to: Pages.person, notice: .saved)
        }

        let editing: ScreenBuilder = { context, form in
            profileScreen(try await services.profiles.own(as: context.caller).profile, form)
        }
        addScreen(Pages.profile, editing) { context, form in
            _ = try await services.profiles.edit(
                ProfileEdit(displayName: form.values["display_name"], bio: form.values["bio"]), as: context.caller)
            return context.redirect(to: Pages.profile, notice: .saved)
        }
        addFileForm(Pages.portrait, on: editing) { context, file in
            _ = try await services.portraits.set(from: file, as: context.caller)
            return context.redirect(to: Pages.profile, notice: .saved)
        }
        addForm(Pages.removePortrait) { context, _ in
            try await services.portraits.remove(as: context.caller)
            return context.redirect(to: Pages.profile)
        }

    }
}

private func portrait(_ profile: Profile) -> HTML {
    Tag.div("portrait") {
        if let url = profile.pictureURL { Tag.img(.src(url), .alt("")) } else { avatar(profile.user.name) }
    }
}

/// - Parameter isMuted: Nil for a reader who cannot mute this person.
private func personScreen(_ profile: Profile, posts: FeatureCollection<Report>, in project: Project, isMuted: Bool?)
    -> Screen
{
    Screen(profile.user.name, .wide, in: (project, .gallery)) {
        Tag.header("person") {
            portrait(profile)
            Tag.div {
                Tag.h1 { profile.displayName.nonEmpty ?? profile.user.name }
                Tag.small {
                    let since = profile.joinedAt.readableDate
                    profile.displayName.isEmpty
                        ? localized("Here since \(since)") : localized("\(profile.user.name), here since \(since)")
                }
                Tag.p("prose") { profile.bio }
                if let isMuted {
                    Tag.form(.method("post"), .action(Pages.mute.url(project, Argument(.user, profile.user.name)))) {
                        Tag.button("button", .name("mutes"), .value(String(!isMuted))) {
                            isMuted ? localized("Unmute") : localized("Mute")
                        }
                    }
                }
            }
        }
        postGrid(posts.features, in: project)
        nextPageLink(
            Pages.person, cursor: posts.nextCursor,
            [Argument(.project, project.slug), Argument(.user, profile.user.name)])
    }
}

private func profileScreen(_ profile: Profile, _ sent: Form) -> Screen {
    let form = sent.ifSent(with: "bio").prefilled(["display_name": profile.displayName, "bio": profile.bio])
    return Screen(localized("Profile")) {
        pageHeading(
            localized("Profile"), lead: localized("Whoever can see a post or a comment of yours sees this too."))
        Tag.div("panel") {
            form.post(to: Pages.profile.filled(), button: localized("Save profile")) {
                form.input("display_name", localized("Name"))
                form.textArea("bio", localized("About you"), help: localized("Up to 300 characters."))
            }
        }
        panel(localized("Picture")) {
            Tag.div("actions") {
                portrait(profile)
                if profile.pictureURL != nil {
                    actionButton(localized("Remove"), to: Pages.removePortrait.filled(), style: "danger")
                }
            }
            (sent.values.isEmpty ? sent : Form()).postFile(
                to: Pages.portrait.filled(), label: localized("New picture"), button: localized("Save picture"))
        }
    }
}
