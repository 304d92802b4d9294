import Database
import TrigpointAPI
import TrigpointCommon
import TrigpointStore

/// Manages a project's webhooks and their delivery logs. Only owners have permission.
package struct Webhooks: Sendable {
    static let maxPerProject = 5

    let store: Store

    package func webhooks(in slug: String, as caller: Caller) async throws -> [Webhook] {
        try await store.read { try $0.webhooks.list(in: $0.projects.find(slug, for: caller, needing: .owner)) }
    }

    package func webhook(_ id: Webhook.ID, in slug: String, as caller: Caller) async throws -> Webhook {
        try await store.read { try $0.webhooks.find(id, in: slug, for: caller).webhook }
    }

    package func create(_ edit: WebhookEdit, in slug: String, as caller: Caller) async throws -> Webhook {
        try await store.write { db, now in
            let access = try db.projects.find(slug, for: caller, needing: .owner)
            let webhook = try Webhook.blank().applying(edit, by: caller.signedIn())
            guard try db.webhooks.list(in: access).count < Self.maxPerProject else {
                throw Problem.limitReached("A project can have \(Self.maxPerProject) webhooks. Delete one first.")
            }
            try db.webhooks.save(webhook, in: access, origin: caller.origin, at: now)
            return webhook
        }
    }

    package func edit(_ id: Webhook.ID, in slug: String, _ edit: WebhookEdit, as caller: Caller) async throws -> Webhook
    {
        try await store.write { db, now in
            let (access, old) = try db.webhooks.find(id, in: slug, for: caller)
            let webhook = try old.applying(edit, by: caller.signedIn())
            // Keep the stored origin unless the edit gives a URL or enables the webhook. An unrelated edit that arrives
            // at another address of this server must not change the file links.
            let resetsOrigin = edit.url != nil || webhook.isEnabled && !old.isEnabled
            let storedOrigin: String? =
                resetsOrigin ? nil : try db.value("SELECT origin FROM webhooks WHERE id = \(id)")
            try db.webhooks.save(webhook, in: access, origin: storedOrigin ?? caller.origin, at: now)
            return webhook
        }
    }

    package func delete(_ id: Webhook.ID, in slug: String, as caller: Caller) async throws {
        try await store.write { db, _ in
            _ = try db.webhooks.find(id, in: slug, for: caller)
            try db.run(
                """
                DELETE FROM shares
                WHERE secret_hash IN (SELECT share_hash FROM webhook_deliveries WHERE webhook_id = \(id))
                """)
            try db.run("DELETE FROM webhooks WHERE id = \(id)")
        }
    }

    /// Queues a test delivery, even if the webhook is disabled.
    package func test(_ id: Webhook.ID, in slug: String, as caller: Caller) async throws -> WebhookDelivery {
        try await store.write { db, now in
            let (access, webhook) = try db.webhooks.find(id, in: slug, for: caller)
            try RateLimit(60, per: .hours(1), for: "webhook test", "\(caller.signedIn().id)").spend(in: db, at: now)
            let message = WebhookMessage(.webhookTest, in: access, at: now)
            return try db.webhooks.delivery(db.webhooks.enqueue(message, for: webhook), of: webhook)
        }
    }

    package func deliveries(
        of id: Webhook.ID, in slug: String, _ page: PageRequest, as caller: Caller
    ) async throws -> Page<WebhookDelivery> {
        try await store.read {
            try $0.webhooks.deliveries(of: $0.webhooks.find(id, in: slug, for: caller).webhook, where: "TRUE", page)
        }
    }

    package func retry(
        _ id: WebhookDelivery.ID, of webhook: Webhook.ID, in slug: String, as caller: Caller
    ) async throws -> WebhookDelivery {
        try await store.write { db, now in
            let webhook = try db.webhooks.find(webhook, in: slug, for: caller).webhook
            let job = DeliverWebhook(delivery: id)
            let isQueued = try db.webhooks.delivery(id, of: webhook).progress.isPending && db.jobs.runNow(job, at: now)
            if !isQueued { try db.jobs.enqueue(job, lane: webhook.id.description, at: now) }
            try db.run(
                """
                UPDATE webhook_deliveries SET state = \(DeliveryProgress.State.waiting), next_attempt_at = NULL
                WHERE id = \(id)
                """)
            return try db.webhooks.delivery(id, of: webhook)
        }
    }
}
