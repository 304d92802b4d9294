import TrigpointAPI
import TrigpointCommon

/// Someone's standing in a project, from which follows what they may do there.
///
/// Services enforce these rules on a `ProjectAccess`. Pages ask the same rules of the API's `Project`, to decide what
/// to offer.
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

    func takesPosts(from user: User?) -> Bool { grants(.contributor) || project.admits(user) }

    /// Whether the user can have reports of their own here, by their role or by having joined.
    package var countsAsAuthor: Bool { grants(.contributor) || participation != nil }

    var isBlocked: Bool { participation == .blocked && !grants(.reviewer) }
}
