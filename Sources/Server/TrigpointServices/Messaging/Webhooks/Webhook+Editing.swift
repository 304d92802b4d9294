import Foundation
import TrigpointAPI
import TrigpointCommon

extension Webhook {
    /// The events that a webhook can be narrowed to.
    package static let choosableEvents: [Event.Action] = [
        .reportCreated, .reportEdited, .voiceNoteAdded, .reportAnnotated, .reportNoted, .reportApproved,
        .reportRejected, .reportReopened, .reportMailed, .reportDeleted, .reportRestored, .reportErased, .projectEdited,
        .memberAdded,
        .memberChanged, .memberRemoved, .invitationCreated, .invitationRevoked, .deviceEnrolled, .deviceRevoked,
        .taskCreated, .taskProvided, .taskAccepted, .taskDeclined, .taskReturned, .taskWithdrawn, .pathAdded,
        .reportRetouched, .reportHidden, .reportPublished, .reportRemoved, .commentAdded, .reportSighted, .reportMerged,
        .reportsImported, .reportReleased, .reportsReleased,
    ]

    static func blank() -> Webhook {
        Webhook(
            id: ID(), url: "", events: [], secret: WebhookSignature.newSecret(), isEnabled: true,
            allowsPrivateAddress: false)
    }

    func applying(_ edit: WebhookEdit, by user: User) throws(Problem) -> Webhook {
        var new = self
        new.url = try (edit.url ?? url).validLine("url", maxLength: 2000, required: true)
        new.isEnabled = edit.isEnabled ?? isEnabled
        if edit.replacesSecret == true { new.secret = WebhookSignature.newSecret() }
        if let events = edit.events {
            if let unknown = events.first(where: { !Self.choosableEvents.contains($0) }) {
                throw .invalid("events", "must name events such as report.created, not \(unknown.description.quoted)")
            }
            new.events = Self.choosableEvents.filter(events.contains)
        }

        // What an admin allowed was one URL, not whatever an owner puts in its place.
        let inherits = allowsPrivateAddress && (user.isAdmin || new.url == url)
        new.allowsPrivateAddress = edit.allowsPrivateAddress ?? inherits
        guard user.isAdmin || inherits || !new.allowsPrivateAddress else {
            throw .forbidden("Only an admin of this server can allow a webhook to reach a private address.")
        }
        if new.url != url { try new.checkURL() }
        return new
    }

    /// Only for an early and clear refusal. What protects the network is the check of each address at connecting.
    private func checkURL() throws(Problem) {
        guard url.isPrintableASCII, !url.contains(" "), let parsed = URL(string: url),
            ["http", "https"].contains(parsed.scheme?.lowercased()), let host = parsed.host, !host.isEmpty,
            parsed.user == nil, parsed.password == nil, (1...65_535).contains(parsed.port ?? 80)
        else { throw .invalid("url", "must be an address such as https://cms.example.org/hooks, with no login in it") }
        guard allowsPrivateAddress || !parsed.isLoopback && IPAddress(host)?.isPublic != false else {
            throw .invalid("url", "is a private address, which only an admin of this server can allow")
        }
    }
}
