import Database
import TrigpointAPI

/// Managing a project's webhooks and reading their logs. All of it is for owners.
struct Webhooks: Sendable {
    static let maxPerProject = 5

    let store: Store

    func webhooks(in slug: String, as caller: Caller) async throws -> [Webhook] {
        try await store.read { try $0.webhooks(in: $0.project(slug, for: caller, needing: .owner)) }
    }

    func webhook(_ id: Webhook.ID, in slug: String, as caller: Caller) async throws -> Webhook {
        try await store.read { try $0.webhook(id, in: slug, for: caller).webhook }
    }

    func create(_ edit: WebhookEdit, in slug: String, as caller: Caller) async throws -> Webhook {
        try await store.write { db, now in
            let access = try db.project(slug, for: caller, needing: .owner)
            let webhook = try Webhook.blank().applying(edit, by: caller.signedIn())
            guard try db.webhooks(in: access).count < Self.maxPerProject else {
                throw Problem.limitReached("A project can have \(Self.maxPerProject) webhooks. Delete one first.")
            }
            try db.save(webhook, in: access, origin: caller.origin, at: now)
            return webhook
        }
    }

    func edit(_ id: Webhook.ID, in slug: String, _ edit: WebhookEdit, as caller: Caller) async throws -> Webhook {
        try await store.write { db, now in
            let (access, old) = try db.webhook(id, in: slug, for: caller)
            let webhook = try old.applying(edit, by: caller.signedIn())
            // An edit of something else, sent to another address of this server, must not change the file links.
            let isSetUpAnew = edit.url != nil || webhook.isEnabled && !old.isEnabled
            let kept: String? = isSetUpAnew ? nil : try db.value("SELECT origin FROM webhooks WHERE id = \(id)")
            try db.save(webhook, in: access, origin: kept ?? caller.origin, at: now)
            return webhook
        }
    }

    func delete(_ id: Webhook.ID, in slug: String, as caller: Caller) async throws {
        try await store.write { db, _ in
            _ = try db.webhook(id, in: slug, for: caller)
            try db.run(
                """
                DELETE FROM shares
                WHERE secret_hash IN (SELECT share_hash FROM webhook_deliveries WHERE webhook_id = \(id))
                """)
            try db.run("DELETE FROM webhooks WHERE id = \(id)")
        }
    }

    /// Works while the webhook is off, too.
    func test(_ id: Webhook.ID, in slug: String, as caller: Caller) async throws -> WebhookDelivery {
        try await store.write { db, now in
            let (access, webhook) = try db.webhook(id, in: slug, for: caller)
            try RateLimit(60, per: .hours(1), for: "webhook test", "\(caller.signedIn().id)").spend(in: db, at: now)
            let message = WebhookMessage(.webhookTest, in: access, at: now)
            return try db.delivery(db.queue(message, for: webhook), of: webhook)
        }
    }

    func deliveries(
        of id: Webhook.ID, in slug: String, _ page: PageRequest, as caller: Caller
    ) async throws -> Page<WebhookDelivery> {
        try await store.read {
            try $0.deliveries(of: $0.webhook(id, in: slug, for: caller).webhook, where: "TRUE", page)
        }
    }

    func retry(
        _ id: WebhookDelivery.ID, of webhook: Webhook.ID, in slug: String, as caller: Caller
    ) async throws -> WebhookDelivery {
        try await store.write { db, now in
            let webhook = try db.webhook(webhook, in: slug, for: caller).webhook
            let job = DeliverWebhook(delivery: id)
            let isQueued = try db.delivery(id, of: webhook).progress.isPending && db.hasten(job, at: now)
            if !isQueued { try db.enqueue(job, lane: webhook.id.description, at: now) }
            try db.run(
                """
                UPDATE webhook_deliveries SET state = \(DeliveryProgress.State.waiting), next_attempt_at = NULL
                WHERE id = \(id)
                """)
            return try db.delivery(id, of: webhook)
        }
    }
}
