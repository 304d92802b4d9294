import Foundation
import TrigpointAPI

/// A project's properties that do not depend on the caller.
///
/// Services get them as a `ProjectRecord`. Pages get them as the API's `Project`.
package protocol ProjectDetails: Sendable {
    var id: Project.ID { get }
    var slug: String { get }
    var name: String { get }
    var isPublic: Bool { get }
    var timeZone: String { get }
    var settings: ProjectSettings { get }
}

extension Project: ProjectDetails {}

extension ProjectDetails {
    package var zone: TimeZone { TimeZone(identifier: timeZone) ?? .gmt }

    package var community: CommunitySettings { settings.community ?? CommunitySettings() }

    package func has(_ feature: ProjectFeature) -> Bool { settings.features.contains(feature) }
}
