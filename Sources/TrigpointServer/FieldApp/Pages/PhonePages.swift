import TrigpointAPI

extension Routes {
    mutating func addPhonePages(_ features: Features, needsTrust: Bool) {
        @Sendable func screen(_ call: Call, _ form: Form, created: Invitation?) async throws -> Screen {
            PhonesScreen(
                project: try await features.projects.project(call.slug, as: call.caller, needing: .contributor),
                reach: PhoneReach(origin: call.caller.origin, needsTrust: needsTrust), created: created, form: form
            ).screen
        }

        addScreen(Pages.phones) { call, form in
            try await screen(call, form, created: nil)
        } onSubmit: { call, _ in
            let request = InvitationRequest(role: .contributor, uses: PhonesScreen.invitationUses)
            let invitation = try await features.invitations.create(request, to: call.slug, as: call.caller)
            return call.show(try await screen(call, Form(), created: invitation))
        }
    }
}
