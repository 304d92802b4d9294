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

    private static var roles: [(value: String, label: String)] { Role.allCases.map { ($0.rawValue, $0.label) } }

    var screen: Screen {
        Screen(localized("Members"), in: (project, .members)) {
            pageHeading(
                localized("Members"),
                lead: project.hidesOtherMembers ? localized("This project does not show you its other members.") : nil
            ) {
                if project.grants(.owner) {
                    Tag.a("button", .href(Pages.importMembers.url(project))) { localized("Import people") }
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
            panel(localized("Roles")) { factList(Role.allCases.map { Fact($0.label, $0.summary.asLabel) }) }
        }
    }

    private func row(_ member: Member) -> HTML {
        let (name, isViewer) = (member.user.name, member.user.id == viewer?.id)
        let details = [
            isViewer ? localized("You") : nil, member.reference,
            member.isInvited == true ? localized("Has not accepted yet") : nil,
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
                    isViewer ? localized("Leave") : localized("Remove"),
                    to: Pages.removeMember.url(project, Argument(.user, name)),
                    style: "danger",
                    confirm: removalWarning(for: member, isViewer: isViewer))
            }
        }
    }

    private func removalWarning(for member: Member, isViewer: Bool) -> String {
        let question =
            if isViewer {
                localized("Leave this project? Your reports stay.")
            } else if member.isInvited == true {
                localized(
                    "Remove \(member.user.shownName)? Their name is erased. Their tasks stay open, for you to reassign or withdraw."
                )
            } else {
                localized(
                    "Remove \(member.user.name)? Their reports stay. The invitation link that they joined by stops working."
                )
            }
        guard member.role >= .reviewer else { return question }
        return question + " " + localized("Client galleries whose link this person made are paused.")
    }

    private func roleForm(_ member: Member) -> HTML {
        Tag.form("inline", .method("post"), .action(Pages.members.url(project))) {
            Tag.input(.type("hidden"), .name("member"), .value(member.user.name))
            Tag.select(.name("role"), .aria("label", localized("Role of \(member.user.name)"))) {
                for role in Role.allCases {
                    Tag.option(.value(role.rawValue), .selected(role == member.role)) { role.label }
                }
            }
            Tag.button("button") { localized("Change") }
        }
    }

    private var invitationPanel: HTML {
        let form = form.ifSent(with: "uses").prefilled(["invited_as": Role.contributor.rawValue, "uses": "1"])
        return panel(
            localized("Invite people"), lead: localized("Whoever opens the link can create an account and join.")
        ) {
            if let created, let url = created.url {
                copyableSecret(
                    url, label: localized("Invitation link"),
                    advice: localized("Copy it now. It will not be shown again."))
                qrCodeBlock(FieldAppLink.joining(by: url), label: localized("QR code of the invitation")) {
                    Tag.p { localized("Or let people scan this with their phones, to join in the field app.") }
                }
            }
            Tag.ul("rows") {
                for invitation in invitations {
                    let uses = invitation.usesLeft.counting("use")
                    let detail = localized("\(uses) left, until \(invitation.expiresAt.readable(in: project))")
                    listRow(
                        localized("Link for the role of \(invitation.role.rawValue.translatedWord)"), detail: detail
                    ) {
                        actionButton(
                            localized("Withdraw"),
                            to: Pages.revokeInvitation.url(project, Argument(.invitation, invitation.id)),
                            style: "danger")
                    }
                }
            }
            form.post(to: Pages.invitations.url(project), button: localized("Make invitation link")) {
                Tag.div("field-row") {
                    form.select("invited_as", localized("Invite as"), options: Self.roles)
                    form.input("uses", localized("Number of people"), .type("number"), .required())
                }
            }
        }
    }

    private var addPanel: HTML {
        let form = form.ifSent(with: "user").prefilled(["role": Role.contributor.rawValue])
        return panel(localized("Add someone who has an account")) {
            form.post(to: Pages.members.url(project), button: localized("Add member")) {
                Tag.div("field-row") {
                    form.input("user", localized("User name"), .required(), .autocomplete("off"))
                    form.select("role", localized("Role"), options: Self.roles)
                }
            }
        }
    }
}
