import Database
import TrigpointAPI
import TrigpointCommon

/// Someone who follows one report by a private link: its reporter, or someone who has seen the same thing.
struct Follower: Codable, Sendable {
    let report: Int64
    let user: User.ID

    var key: ReportKey { ReportKey(report) }

    /// A condition on `followers` and on `follow_links`.
    var rows: SQL { "report_key = \(report) AND user_id = \(user)" }
}

/// What a follower's link is for. The raw values are stored.
enum LinkPurpose: String, DatabaseValueConvertible {
    /// Opens the report. It was given to the follower on a page.
    case page
    /// The same, but it was mailed, and so ends when the address changes.
    case mail
    case confirm, unsubscribe

    var path: PathTemplate {
        switch self {
        case .page, .mail: Pages.follow
        case .confirm: Pages.confirmFollowing
        case .unsubscribe: Pages.unsubscribe
        }
    }
}
