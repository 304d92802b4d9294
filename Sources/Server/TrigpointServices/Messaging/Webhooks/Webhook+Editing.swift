import Foundation
import TrigpointAPI
import TrigpointCommon

extension Webhook {
    /// The events that a webhook can subscribe to individually.
    package static let choosableEvents: [Event.Action] = [
        .reportCreated, .reportEdited, .voiceNoteAdded, .videoAdded, .documentAdded, .reportAnnotated, .reportNoted,
        .reportApproved,
        .reportRejected, .reportReopened, .reportMailed, .reportDeleted, .reportRestored, .reportErased, .projectEdited,
        .memberAdded,
        .memberChanged, .memberRemoved, .invitationCreated, .invitationRevoked, .deviceEnrolled, .deviceRevoked,
        .taskCreated, .taskProvided, .taskAccepted, .taskDeclined, .taskReturned, .taskWithdrawn, .taskReopened,
        .pathAdded,
        .reportRetouched, .reportHidden, .reportPublished, .reportRemoved, .commentAdded, .reportSighted, .reportMerged,
        .updatePosted, .reportAddedTo, .reportRouted, .resultPublished,
        .reportsImported, .importUndone, .reportReleased, .reportsReleased, .reportMovedAway, .reportMovedHere,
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

        // An admin allows a private address for one URL. The permission ends if a non-admin changes the URL.
        let inherits = allowsPrivateAddress && (user.isAdmin || new.url == url)
        new.allowsPrivateAddress = edit.allowsPrivateAddress ?? inherits
        guard user.isAdmin || inherits || !new.allowsPrivateAddress else {
            throw .forbidden("Only an admin of this server can allow a webhook to reach a private address.")
        }
        if new.url != url { try new.checkURL() }
        return new
    }

    /// Rejects a bad URL early, with a clear message. The real protection against SSRF is the check of each resolved
    /// address when connecting.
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
