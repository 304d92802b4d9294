import HTML
import HTTPServer
import TrigpointAPI

extension Pages {
    static let person: PathTemplate = "\(prefix: project)/people/\(.user)"
    static let profile: PathTemplate = "\(prefix: account)/profile"
    static let portrait: PathTemplate = "\(prefix: account)/picture"
    static let removePortrait: PathTemplate = "\(prefix: portrait)/remove"
}

extension Person {
    func link(in project: Project) -> HTML { Tag.a(.href(Pages.person.url(project, Argument(.user, name)))) { name } }
}

extension Routes {
    mutating func addPeoplePages(_ features: Features) {
        addScreen(Pages.person) { call, _ in
            let name = try call.path(.user)
            return try await personScreen(
                features.profiles.profile(of: name, in: call.slug, as: call.caller).profile,
                posts: features.feed.posts(in: call.slug, FeedQuery(author: name), call.page(of: 36), as: call.caller),
                in: features.projects.project(call.slug, as: call.caller))
        }

        let editing: ScreenBuilder = { call, form in
            profileScreen(try await features.profiles.own(as: call.caller).profile, form)
        }
        addScreen(Pages.profile, editing) { call, form in
            _ = try await features.profiles.edit(
                ProfileEdit(displayName: form.values["display_name"], bio: form.values["bio"]), as: call.caller)
            return call.redirect(to: Pages.profile, notice: .saved)
        }
        addFileForm(Pages.portrait, on: editing) { call, file in
            _ = try await features.portraits.set(from: file, as: call.caller)
            return call.redirect(to: Pages.profile, notice: .saved)
        }
        addForm(Pages.removePortrait) { call, _ in
            try await features.portraits.remove(as: call.caller)
            return call.redirect(to: Pages.profile)
        }

    }
}

private func portrait(_ profile: Profile) -> HTML {
    Tag.div("portrait") {
        if let url = profile.pictureURL { Tag.img(.src(url), .alt("")) } else { avatar(profile.user.name) }
    }
}

private func personScreen(_ profile: Profile, posts: FeatureCollection<Report>, in project: Project) -> Screen {
    Screen(profile.user.name, .wide, in: (project, .gallery)) {
        Tag.header("person") {
            portrait(profile)
            Tag.div {
                Tag.h1 { profile.displayName.nonEmpty ?? profile.user.name }
                Tag.small {
                    let since = profile.joinedAt.readableDate
                    profile.displayName.isEmpty
                        ? say("Here since \(since)") : say("\(profile.user.name), here since \(since)")
                }
                Tag.p("prose") { profile.bio }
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
    return Screen("Profile") {
        pageHeading("Profile", lead: "Whoever can see a post or a comment of yours sees this too.")
        Tag.div("panel") {
            form.post(to: Pages.profile.filled(), button: "Save profile") {
                form.input("display_name", "Name")
                form.textArea("bio", "About you", help: "Up to 300 characters.")
            }
        }
        panel("Picture") {
            Tag.div("actions") {
                portrait(profile)
                if profile.pictureURL != nil {
                    actionButton("Remove", to: Pages.removePortrait.filled(), style: "danger")
                }
            }
            (sent.values.isEmpty ? sent : Form()).postFile(
                to: Pages.portrait.filled(), label: "New picture", button: "Save picture")
        }
    }
}
