import Cryptography
import Foundation
import TestServer
import Testing
import TrigpointAPI

@testable import TrigpointCommon
@testable import TrigpointOperations
@testable import TrigpointServices
@testable import TrigpointStore

/// Tests the rules for webhooks. Tests/Browser tests delivery to a real receiver.
struct WebhookTests {
    @Test func onlyOrdinaryInternetAddressesArePublic() throws {
        let notPublic = """
            0.0.0.0 10.1.2.3 100.64.0.1 127.0.0.2 169.254.0.1 172.31.255.255 192.0.0.8 192.168.1.1 198.19.0.1 224.0.0.1 \
            255.255.255.255 :: ::1 ::10.0.0.1 ::ffff:127.0.0.1 ::ffff:a00:1 64:ff9b::10.0.0.1 64:ff9b:1::1 2001::1 \
            2001:db8::1 2002:a00:1::1 fd00::1 fe80::1 fec0::1 ff02::1
            """
        let ordinary = "11.0.0.1 100.128.0.1 172.32.0.1 223.255.255.1 ::ffff:11.0.0.1 64:ff9b::11.0.0.1 2a00::1"
        for (list, isPublic) in [(notPublic, false), (ordinary, true)] {
            for text in list.split(separator: " ") { #expect(IPAddress(String(text))?.isPublic == isPublic, "\(text)") }
        }
    }

    @Test func permissionForAPrivateAddressAppliesToOneURL() throws {
        let owner = User(id: User.ID(), name: "owner", email: nil, isAdmin: false, createdAt: .now)
        let admin = User(id: User.ID(), name: "admin", email: nil, isAdmin: true, createdAt: .now)
        let allowed = try Webhook.blank().applying(
            WebhookEdit(url: "http://127.0.0.1/a", allowsPrivateAddress: true), by: admin)
        func outcome(_ edit: WebhookEdit, by user: User) -> String {
            do { return "\(try allowed.applying(edit, by: user).allowsPrivateAddress)" } catch {
                return "\(error.status)"
            }
        }
        #expect(outcome(WebhookEdit(url: allowed.url, isEnabled: false), by: owner) == "true")
        #expect(outcome(WebhookEdit(url: "https://cms.example.org"), by: owner) == "false")
        #expect(outcome(WebhookEdit(url: "http://127.0.0.1/b"), by: owner) == "422")
        #expect(outcome(WebhookEdit(url: "http://127.0.0.1/b", allowsPrivateAddress: true), by: owner) == "403")
        #expect(outcome(WebhookEdit(url: "http://127.0.0.1/b"), by: admin) == "true")
        #expect(outcome(WebhookEdit(events: ["report.craeted"]), by: owner) == "422")
        for url in [
            "", "file:///x", "smtp://a.example", "http://", "http://a:b@a.example", "http://a.example/a b",
            "http://[::1]",
        ] {
            #expect(outcome(WebhookEdit(url: url), by: owner) == "422", "\(url)")
        }
    }

    @Test func aDeliverysLinksServeTheVoiceNoteAndAreRenewedByARetry() async throws {
        try await Site.with { site in
            let report = try await site.owner.submit()
            let (webhook, caller) = try await (site.addWebhook(), site.caller(site.owner))
            try await site.store.write { db, now in
                // Any stored file can stand in for the recording.
                try db.run(
                    """
                    INSERT INTO voice_notes SELECT report_key, sha256, 'audio/webm', 1.5, byte_count
                    FROM photos JOIN originals USING (sha256)
                    """)
                try db.events.emit(
                    .voiceNoteAdded, in: db.projects.find("fields", for: caller), at: now, report: report.id)
            }
            func settledBody() async throws -> String {
                try await waitUntil { try await site.count("webhook_deliveries WHERE state = 'failed'") == 1 }
                return try await site.store.read { try $0.value("SELECT body FROM webhook_deliveries") ?? "" }
            }
            let body = try await settledBody()
            let url = try JSONDecoder().decode(WebhookMessage.self, from: Data(body.utf8)).data.report?.voiceNote?.url
            let path = String(try #require(url).trimmingPrefix(site.server.url.absoluteString))
            #expect(try await site.server.stranger.get(path).body == photo())

            site.server.advanceClock(by: Share.lifetime)
            #expect(try await site.server.stranger.get(path).status == 410)
            let log = "\(project)/webhooks/\(webhook.id)/deliveries"
            for delivery in try await site.owner.items(WebhookDelivery.self, at: log) {
                try await site.owner.call("POST", "\(log)/\(delivery.id)/retry")
            }
            #expect(try await settledBody() == body)
            #expect(try await site.server.stranger.get(path).status == 200)

            site.server.advanceClock(by: DeliveryProgress.retention)
            try await site.operations.housekeeping.sweep()
            #expect(try await site.count("webhook_deliveries") == 0)
        }
    }
}
