import Cryptography
import Foundation
import TestServer
import TrigpointAPI

@testable import TrigpointServices
@testable import TrigpointStore

extension Site {
    /// The test server's own URL, written so that webhook validation accepts it and only the connection is refused.
    var ownURL: String { "http://127.1:\(server.url.port ?? 0)/healthz" }

    /// A mail service that sends links, not attachments. The site has no SMTP server, so all mail stays queued.
    var mailing: Mailing {
        get throws {
            var options = try MailOptions(url: "smtp://127.0.0.1", sender: "photos@example.org")
            options.maxAttachmentBytes = 0
            return Mailing(store: store, options: options)
        }
    }

    func caller(_ client: TestClient) async throws -> Caller {
        let credential = try await services.signIns.credential(for: Secret(presented: client.token ?? ""))
        return Caller(credential: credential, address: "", origin: "")
    }

    /// Mails the report, and returns the mail with the path of its share link.
    func mail(_ report: Report, from sender: TestClient) async throws -> (mail: Mail, link: String) {
        let request = MailRequest(reports: [report.id], recipients: ["client@example.org"], subject: "Photos")
        let mail = try await mailing.send(request, in: "fields", as: caller(sender))
        return (
            mail, try await store.read { try $0.value("SELECT unsent_link FROM mails WHERE id = \(mail.id)") ?? "" }
        )
    }

    func addWebhook(isEnabled: Bool = true) async throws -> Webhook {
        let edit = WebhookEdit(url: ownURL, isEnabled: isEnabled)
        return try await owner.send(API.createWebhook, edit, Argument(.project, "fields")).decoded()
    }
}
