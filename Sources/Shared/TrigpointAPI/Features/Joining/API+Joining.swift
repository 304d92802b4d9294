extension API {
    public static let invitations = Endpoint<NoBody, Page<Invitation>>(
        "listInvitations", .get, "\(prefix: projectPath)/invitations", "The open invitations. For owners.")
    public static let createInvitation = Endpoint<InvitationRequest, Invitation>(
        "createInvitation", .post, "\(prefix: projectPath)/invitations", statuses: [201],
        "Makes an invitation link. Only this reply holds the link. For owners.")
    public static let revokeInvitation = Endpoint<NoBody, NoBody>(
        "revokeInvitation", .delete, "\(prefix: projectPath)/invitations/\(.invitation)",
        "Withdraws an invitation. For owners.")
    public static let invitationOffer = Endpoint<InvitationSecret, InvitationOffer>(
        "getInvitationOffer", .post, "\(prefix: root)/join/offer", "Says what an invitation is for, without using it.")
    public static let join = Endpoint<JoinRequest, Joined>(
        "join", .post, "\(prefix: root)/join",
        "Accepts an invitation, as the signed-in user or with a new account.")
    public static let checkNickname = Endpoint<NoBody, NicknameCheck>(
        "checkNickname", .get, "\(prefix: projectPath)/nickname", query: [Parameter.nickname],
        "Whether someone could join under a nickname.")
    public static let participate = Endpoint<ParticipationRequest, Joined>(
        "participate", .post, "\(prefix: projectPath)/participants",
        "Joins an open project, with your account or with a new one that has only a nickname.")
}

extension Parameter<String> {
    public static let nickname = Self("name", "The nickname.")
}

extension Parameter<Invitation.ID> {
    public static let invitation = Self("invitation", "The invitation's id, not its secret.")
}
