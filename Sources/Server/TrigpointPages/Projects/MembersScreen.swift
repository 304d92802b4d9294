import HTML
import TrigpointAPI
import TrigpointCommon
import TrigpointServices

struct MembersScreen {
    let project: Project
    let viewer: User?
    let members: Page<Member>
    let invitations: [Invitation]
    /// The invitation that was just created. Its link can only be shown once.
    let created: Invitation?
    /// The number of members who have yet to accept. It is 0 for anyone but an owner.
    let inviteeCount: Int
    let canSendMail: Bool
    let form: Form

    private static let roles = Role.allCases.map { (value: $0.rawValue, label: $0.label) }

    var screen: Screen {
        Screen("Members", in: (project, .members)) {
            pageHeading(
                "Members", lead: project.hidesOtherMembers ? "This project does not show you its other members." : nil
            ) {
                if project.grants(.owner) {
                    Tag.a("button", .href(Pages.importMembers.url(project))) { "Import people" }
                }
            }
            if let problem = form.problem, form.values["user"] == nil, form.values["uses"] == nil {
                Tag.p("alert", .role("alert")) { problem.detail }
            }
            if inviteeCount > 0 { letterPanel(for: inviteeCount, in: project, canSendMail: canSendMail) }
            Tag.ul("panel rows") { for member in members.items { row(member) } }
            nextPageLink(Pages.members, cursor: members.nextCursor, [Argument(.project, project.slug)])
            if project.grants(.owner) {
                invitationPanel
                addPanel
                contributionErasurePanel(in: project)
            }
            panel("Roles") { factList(Role.allCases.map { Fact($0.label, $0.summary.asLabel) }) }
        }
    }

    private func row(_ member: Member) -> HTML {
        let (name, isViewer) = (member.user.name, member.user.id == viewer?.id)
        let details = [
            isViewer ? "You" : nil, member.reference, member.isInvited == true ? "Has not accepted yet" : nil,
            member.invitedEmail,
        ]
        return listRow(member.user.fullName, detail: details.compactMap(\.self).joined(separator: " · ").nonEmpty) {
            avatar(name)
        } actions: {
            if project.grants(.owner), member.isInvited == true {
                inviteeButtons(for: member, in: project, canSendMail: canSendMail)
            }
            if project.grants(.owner), member.isInvited != true { roleForm(member) } else { badge(member.role.label) }
            if isViewer || project.grants(.owner) {
                actionButton(
                    isViewer ? "Leave" : "Remove", to: Pages.removeMember.url(project, Argument(.user, name)),
                    style: "danger",
                    confirm: (isViewer
                        ? "Leave this project? Your reports stay."
                        : member.isInvited == true
                            ? "Remove \(member.user.shownName)? Their name is erased. Their tasks stay open, for you to reassign or withdraw."
                            : "Remove \(name)? Their reports stay. The invitation link that they joined by stops working.")
                        + (member.role >= .reviewer ? " Client galleries whose link this person made are paused." : "")
                )
            }
        }
    }

    private func roleForm(_ member: Member) -> HTML {
        Tag.form("inline", .method("post"), .action(Pages.members.url(project))) {
            Tag.input(.type("hidden"), .name("member"), .value(member.user.name))
            Tag.select(.name("role"), .aria("label", "Role of \(member.user.name)")) {
                for role in Role.allCases {
                    Tag.option(.value(role.rawValue), .selected(role == member.role)) { role.label }
                }
            }
            Tag.button("button") { "Change" }
        }
    }

    private var invitationPanel: HTML {
        let form = form.ifSent(with: "uses").prefilled(["invited_as": Role.contributor.rawValue, "uses": "1"])
        return panel("Invite people", lead: "Whoever opens the link can create an account and join.") {
            if let created, let url = created.url {
                copyableSecret(url, label: "Invitation link", advice: "Copy it now. It will not be shown again.")
                qrCodeBlock(FieldAppLink.joining(by: url), label: "QR code of the invitation") {
                    Tag.p { "Or let people scan this with their phones, to join in the field app." }
                }
            }
            Tag.ul("rows") {
                for invitation in invitations {
                    let detail =
                        "\(invitation.usesLeft.counting("use")) left, until \(invitation.expiresAt.readable(in: project))"
                    listRow("Link for the role of \(invitation.role)", detail: detail) {
                        actionButton(
                            "Withdraw", to: Pages.revokeInvitation.url(project, Argument(.invitation, invitation.id)),
                            style: "danger")
                    }
                }
            }
            form.post(to: Pages.invitations.url(project), button: "Make invitation link") {
                Tag.div("field-row") {
                    form.select("invited_as", "Invite as", options: Self.roles)
                    form.input("uses", "Number of people", .type("number"), .required())
                }
            }
        }
    }

    private var addPanel: HTML {
        let form = form.ifSent(with: "user").prefilled(["role": Role.contributor.rawValue])
        return panel("Add someone who has an account") {
            form.post(to: Pages.members.url(project), button: "Add member") {
                Tag.div("field-row") {
                    form.input("user", "User name", .required(), .autocomplete("off"))
                    form.select("role", "Role", options: Self.roles)
                }
            }
        }
    }
}
