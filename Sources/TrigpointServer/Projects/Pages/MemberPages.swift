import HTML
import TrigpointAPI

extension Routes {
    mutating func addMemberPages(_ features: Features) {
        @Sendable func screen(_ call: Call, _ form: Form, created: Invitation?) async throws -> Screen {
            let members = try await features.members.members(of: call.slug, call.page, as: call.caller)
            let project = try await features.projects.project(call.slug, as: call.caller)
            let invitations =
                project.grants(.owner) ? try await features.invitations.invitations(to: call.slug, as: call.caller) : []
            return MembersScreen(
                project: project, viewer: call.caller.user, members: members, invitations: invitations,
                created: created, form: form
            ).screen
        }
        let members: ScreenBuilder = { try await screen($0, $1, created: nil) }

        addScreen(Pages.members, members) { call, form in
            let project = try await features.projects.project(call.slug, as: call.caller, needing: .owner)
            do {
                _ = try await features.members.set(
                    form.required("role"), of: form.values["user"] ?? form["member"], in: project.slug, as: call.caller)
            } catch let problem as Problem where problem.code == .notFound {
                throw Problem.invalid("user", "belongs to no account. Send an invitation link instead")
            }
            return call.redirect(to: Pages.members, notice: .saved)
        }
        addForm(Pages.removeMember, on: members) { call, _ in
            let name = try call.path(.user)
            try await features.members.remove(name, from: call.slug, as: call.caller)
            return call.redirect(to: name == call.caller.user?.name ? Pages.home : Pages.members)
        }
        addForm(Pages.invitations, on: members) { call, form in
            let request = try InvitationRequest(role: form.required("invited_as"), uses: form.optional("uses"))
            let invitation = try await features.invitations.create(request, to: call.slug, as: call.caller)
            return call.show(try await screen(call, Form(), created: invitation))
        }
        addForm(Pages.revokeInvitation) { call, _ in
            try await features.invitations.revoke(call.path(.invitation), to: call.slug, as: call.caller)
            return call.redirect(to: Pages.members)
        }

        addScreen(Pages.join) { call, form in
            joinScreen(
                try await features.invitations.offer(call.path(.secret)), user: call.caller.user, form,
                action: call.url(Pages.join))
        } onSubmit: { call, form in
            let request = JoinRequest(
                secret: try call.path(.secret), account: call.caller.user == nil ? form.newAccount : nil)
            let joined = try await features.invitations.join(request, as: call.caller)
            let url = Pages.project.url(joined.project)
            return joined.session.map { call.redirect(to: url, signedInAs: $0) } ?? .redirect(to: url)
        }
    }
}

private func joinScreen(_ offer: Invitations.Offer, user: User?, _ form: Form, action: String) -> Screen {
    Screen(say("Join \(offer.projectName)"), .card) {
        Tag.h1 { say("Join \(offer.projectName)") }
        Tag.p("muted") { say("You have been invited with the role of \(offer.role.rawValue.translatedWord).") }
        if let user {
            form.post(to: action, button: say("Join as \(user.name)")) {}
        } else {
            form.post(to: action, button: say("Create account and join")) { form.newAccountControls }
            Tag.small {
                say("Have an account already? ")
                Tag.a(.href(Pages.signIn.filled(with: Argument(.next, action)))) { say("Sign in to join") }
            }
        }
    }
}
