import Cryptography
import Curl
import Database
import Foundation
import TrigpointAPI
import TrigpointCommon
import TrigpointStore

struct DeliverWebhook: Job {
    static let kind = "deliver_webhook"
    /// The attempts span about three days.
    static let maxAttempts = 20
    let delivery: WebhookDelivery.ID
}

/// Posts queued events to their webhooks.
struct WebhookSender: Sendable {
    static let concurrency = 32
    private static let timeout = Duration.seconds(20)

    private struct QueuedDelivery: RowDecodable, Sendable {
        let webhook: Webhook
        let project: ProjectKey
        let origin: String
        let action: Event.Action
        let report: Report.ID?
        let share: SHA256Digest?
        let body: String

        init(row: inout Row) throws {
            (webhook, project, origin) = try (Webhook(row: &row), row["project_key"], row["origin"])
            (action, report, share, body) = try (row["action"], row["report_id"], row["share_hash"], row["body"])
        }
    }

    let store: Store
    let fixedOrigin: String?
    private let curl = Curl(label: "webhooks", width: concurrency)

    func perform(_ job: DeliverWebhook, _ attempt: JobAttempt) async throws {
        guard let queued = try await store.write({ db, now in try prepare(job.delivery, in: db, at: now) }) else {
            return
        }
        let attempt = queued.action == .webhookTest ? JobAttempt(retryDelay: nil) : attempt
        let (outcome, status) = try await post(queued, as: job.delivery, in: attempt)
        try await store.write { db, now in
            try db.run(
                """
                UPDATE webhook_deliveries SET \(outcome.assignments(at: now)), status = \(status), attempts = attempts + 1
                WHERE id = \(job.delivery)
                """)
            if status == 410 { try db.run("UPDATE webhooks SET is_enabled = \(false) WHERE id = \(queued.webhook.id)") }
        }
        try outcome.throwIfPostponed()
    }

    /// Loads a pending delivery. The first attempt adds share links for the report's files to the body, and retries
    /// extend their expiry.
    private func prepare(_ id: WebhookDelivery.ID, in db: Connection, at now: Timestamp) throws -> QueuedDelivery? {
        let query: SQL = """
            SELECT \(Webhook.columns), project_key, origin, action, report_id, share_hash, body
            FROM webhook_deliveries JOIN webhooks ON webhooks.id = webhook_id
            WHERE webhook_deliveries.id = \(id) AND \(DeliveryProgress.isPending)
            """
        guard let queued: QueuedDelivery = try db.row(query) else { return nil }
        if let share = queued.share {
            try db.run("UPDATE shares SET expires_at = \(now + Share.lifetime) WHERE secret_hash = \(share)")
        } else if let report = queued.report {
            let secret = try db.shares.insert(of: [report], inProject: queued.project, by: nil, at: now)
            var message = try JSONDecoder().decode(WebhookMessage.self, from: Data(queued.body.utf8))
            message.data.report = message.data.report?.shared(with: secret, at: fixedOrigin ?? queued.origin)
            try db.run(
                "UPDATE webhook_deliveries SET body = \(json: message), share_hash = \(secret.digest) WHERE id = \(id)")
            return try db.row(query)
        }
        return queued
    }

    private func post(
        _ queued: QueuedDelivery, as id: WebhookDelivery.ID, in attempt: JobAttempt
    ) async throws -> (DeliveryOutcome, status: Int?) {
        let webhook = queued.webhook
        guard webhook.isEnabled || queued.action == .webhookTest else { return (.failed("The webhook is off."), nil) }
        let headers =
            ["Content-Type: application/json", "User-Agent: Trigpoint/\(BuildInfo.version)"]
            + WebhookSignature.headers(for: queued.body, id: id, secret: webhook.secret, at: store.clock())
        do {
            let (status, _) = try await curl.post(
                Array(queued.body.utf8), to: webhook.url, headers: headers, timeout: Self.timeout
            ) {
                webhook.allowsPrivateAddress || IPAddress($0)?.isPublic == true
            }
            let outcome: DeliveryOutcome =
                switch status {
                case 200..<300: .sent
                case 300..<400:
                    .temporaryFailure("The receiver redirects, which is not followed. Change the URL.", in: attempt)
                case 410: .failed("The receiver wants no more events, so the webhook has been turned off.")
                default: .temporaryFailure("The receiver answered with an error.", in: attempt)
                }
            return (outcome, status)
        } catch CurlError.addressNotAllowed {
            return (.failed("The URL leads to a private address, which only an admin of this server can allow."), nil)
        } catch let error as CurlError {
            return (.temporaryFailure("\(error).", in: attempt), nil)
        }
    }
}
