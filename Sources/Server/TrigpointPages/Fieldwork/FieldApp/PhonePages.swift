import TrigpointAPI
import TrigpointCommon
import TrigpointRoutes
import TrigpointServices

extension PageRoutes {
    mutating func addPhonePages(_ services: Services, needsTrust: Bool) {
        @Sendable func screen(_ context: PageContext, _ form: Form, created: Invitation?) async throws -> Screen {
            PhonesScreen(
                project: try await services.projects.project(context.slug, as: context.caller, needing: .contributor),
                reach: PhoneAccess(origin: context.caller.origin, needsTrust: needsTrust), created: created, form: form
            ).screen
        }

        addScreen(Pages.phones) { context, form in
            try await screen(context, form, created: nil)
        } onSubmit: { context, _ in
            let request = InvitationRequest(role: .contributor, uses: PhonesScreen.invitationUses)
            let invitation = try await services.invitations.create(request, to: context.slug, as: context.caller)
            return context.show(try await screen(context, Form(), created: invitation))
        }
    }
}
