import TrigpointAPI
import TrigpointCommon

/// A user's role and participation in a project, and the permissions that follow from them.
///
/// Services enforce these rules on a `ProjectAccess`. Pages apply the same rules to the API's `Project`, to decide
/// which actions to show.
package protocol ProjectRights {
    associatedtype Details: ProjectDetails

    var project: Details { get }
    var role: Role? { get }
    var participation: Participation? { get }
}

extension Project: ProjectRights {
    package var project: Project { self }
}

extension ProjectRights {
    package func grants(_ needed: Role) -> Bool { role.map { $0 >= needed } ?? false }

    func acceptsPosts(from user: User?) -> Bool { grants(.contributor) || project.isOpenTo(user) }

    /// Whether the user can have reports of their own here, by their role or by having joined.
    package var countsAsAuthor: Bool { grants(.contributor) || participation != nil }

    var isBlocked: Bool { participation == .blocked && !grants(.reviewer) }
}
