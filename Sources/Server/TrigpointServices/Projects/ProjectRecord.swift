import TrigpointAPI
import TrigpointCommon

/// A project as it is stored, without anything that depends on the caller.
package struct ProjectRecord: ProjectDetails, Equatable {
    package let id: Project.ID
    package var slug: String
    package var name: String
    package var description: String
    package var isPublic: Bool
    package var timeZone: String
    package var settings: ProjectSettings
    let formVersion: Int
    package let createdAt: Timestamp
    var deletedAt: Timestamp?

    package var community: CommunitySettings {
        get { settings.community ?? CommunitySettings() }
        set { settings.community = newValue }
    }
}

extension ProjectDetails {
    /// Whether anyone can join the project and post without an invitation.
    package var isOpen: Bool { isPublic && has(.openJoining) }

    package var acceptsAnonymousReports: Bool { isPublic && has(.anonymousReports) }

    /// Whether residents report problems here, for staff to deal with.
    package var handlesReports: Bool { has(.cleanUps) || has(.anonymousReports) }

    /// Whether the public's front page is the project's own site.
    package var hasPublicSite: Bool { isPublic && handlesReports && !has(.feed) }

    package var site: SiteSettings { settings.site ?? SiteSettings() }

    /// Whether the user can post here without a role.
    func isOpenTo(_ user: User?) -> Bool { acceptsAnonymousReports || isOpen && user?.isAnonymous != true }

    /// When the project's first day for posts begins, if it has one.
    var opening: Timestamp? { community.opensOn.map { zone.span(of: $0).lowerBound } }

    /// When its last day for posts ends.
    var closing: Timestamp? { community.closesOn.map { zone.span(of: $0).upperBound } }
}
