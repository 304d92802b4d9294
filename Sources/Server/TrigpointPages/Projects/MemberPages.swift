import Foundation
import HTML
import TrigpointAPI
import TrigpointCommon
import TrigpointRoutes
import TrigpointServices

extension PageRoutes {
    mutating func addMemberPages(_ services: Services) {
        @Sendable func screen(_ context: PageContext, _ form: Form, created: Invitation?) async throws -> Screen {
            let members = try await services.members.members(of: context.slug, context.page, as: context.caller)
            let project = try await services.projects.project(context.slug, as: context.caller)
            let invitations =
                project.grants(.owner)
                ? try await services.invitations.invitations(to: context.slug, as: context.caller) : []
            return MembersScreen(
                project: project, viewer: context.caller.user, members: members, invitations: invitations,
                created: created,
                inviteeCount: project.grants(.owner)
                    ? try await services.invitations.inviteeCount(in: context.slug, as: context.caller) : 0,
                canSendMail: services.invitations.canSendMail, form: form
            ).screen
        }
        let members: ScreenBuilder = { try await screen($0, $1, created: nil) }

        addScreen(Pages.members, members) { context, form in
            let project = try await services.projects.project(context.slug, as: context.caller, needing: .owner)
            do {
                _ = try await services.members.set(
                    form.required("role"), of: form.values["user"] ?? form["member"], in: project.slug,
                    as: context.caller)
            } catch let problem as Problem where problem.code == .notFound {
                throw Problem.invalid("user", "belongs to no account. Send an invitation link instead")
            }
            return context.redirect(to: Pages.members, notice: .saved)
        }
        addForm(Pages.removeMember, on: members) { context, _ in
            let name = try context.path(.user)
            try await services.members.remove(name, from: context.slug, as: context.caller)
            return context.redirect(to: name == context.caller.user?.name ? Pages.home : Pages.members)
        }
        addForm(Pages.invitations, on: members) { context, form in
            let request = try InvitationRequest(role: form.required("invited_as"), uses: form.optional("uses"))
            let invitation = try await services.invitations.create(request, to: context.slug, as: context.caller)
            return context.show(try await screen(context, Form(), created: invitation))
        }
        addInviteePages(services, members: members)
        addForm(Pages.revokeInvitation) { context, _ in
            try await services.invitations.revoke(context.path(.invitation), to: context.slug, as: context.caller)
            return context.redirect(to: Pages.members)
        }

        addScreen(Pages.join) { context, form in
            joinScreen(
                try await services.invitations.offer(context.path(.secret)), user: context.caller.user, form,
                action: context.url(Pages.join))
        } onSubmit: { context, form in
            let request = JoinRequest(
                secret: try context.path(.secret), account: context.caller.user == nil ? form.newAccount : nil)
            let joined = try await services.invitations.join(request, as: context.caller)
            // A contributor is invited to take photos. The app adopts the sign-in, but runs only at a secure address.
            let opensApp =
                joined.project.role == .contributor && URL(string: context.caller.origin)?.isSecureContext == true
            let url = opensApp ? FieldAppLink.opening(joined.project) : Pages.project.url(joined.project)
            return joined.session.map { context.redirect(to: url, signedInAs: $0) } ?? .redirect(to: url)
        }
    }
}

private func joinScreen(_ offer: InvitationOffer, user: User?, _ sent: Form, action: String) -> Screen {
    var form = sent.prefilled([
        "name": offer.invitee?.name ?? "", "real_name": offer.invitee?.realName ?? "", "email": offer.email ?? "",
    ])
    form.problem = sent.problem
    return Screen(localized("Join \(offer.projectName)"), .card) {
        Tag.h1 { localized("Join \(offer.projectName)") }
        Tag.p("muted") { localized("You have been invited with the role of \(offer.role.rawValue.translatedWord).") }
        if let invitee = offer.invitee { Tag.p { localized("This invitation is for \(invitee.shownName).") } }
        if let user {
            form.post(to: action, button: localized("Join as \(user.name)")) {}
        } else {
            form.post(to: action, button: localized("Create account and join")) { form.newAccountControls }
            Tag.small {
                localized("Have an account already? ")
                Tag.a(.href(Pages.signIn.filled(with: Argument(.next, action)))) { localized("Sign in to join") }
            }
        }
    }
}
