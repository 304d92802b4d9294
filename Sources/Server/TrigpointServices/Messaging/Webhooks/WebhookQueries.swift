import Database
import TrigpointAPI
import TrigpointCommon
import TrigpointStore

extension Webhook: RowDecodable {
    static let columns: SQL = "webhooks.id, url, events, secret, is_enabled, allows_private_address"

    public init(row: inout Row) throws {
        try self.init(
            id: row["id"], url: row["url"], events: row.json("events"), secret: row["secret"],
            isEnabled: row["is_enabled"], allowsPrivateAddress: row["allows_private_address"])
    }
}

extension Connection {
    var webhooks: WebhookQueries { WebhookQueries(db: self) }
}

/// The queries for webhooks and their deliveries.
struct WebhookQueries {
    let db: Connection

    func list(in access: ProjectAccess) throws -> [Webhook] {
        try db.rows("SELECT \(Webhook.columns) FROM webhooks WHERE project_key = \(access.key) ORDER BY created_at, id")
    }

    func find(
        _ id: Webhook.ID, in slug: String, for caller: Caller
    ) throws -> (access: ProjectAccess, webhook: Webhook) {
        let access = try db.projects.find(slug, for: caller, needing: .owner)
        guard let webhook = try list(in: access).first(where: { $0.id == id }) else {
            throw Problem.notFound("The project has no webhook with that id.")
        }
        return (access, webhook)
    }

    /// - Parameter origin: The server address that the owner used. File links use it if no public URL is configured.
    func save(_ webhook: Webhook, in access: ProjectAccess, origin: String, at now: Timestamp) throws {
        try db.run(
            """
            INSERT INTO webhooks (id, project_key, url, events, secret, is_enabled, allows_private_address, origin,
                created_at)
            VALUES (\(webhook.id), \(access.key), \(webhook.url), \(json: webhook.events), \(webhook.secret),
                \(webhook.isEnabled), \(webhook.allowsPrivateAddress), \(origin), \(now))
            ON CONFLICT (id) DO UPDATE SET url = excluded.url, events = excluded.events, secret = excluded.secret,
                is_enabled = excluded.is_enabled, allows_private_address = excluded.allows_private_address,
                origin = excluded.origin
            """)
    }

    func delivery(_ id: WebhookDelivery.ID, of webhook: Webhook) throws -> WebhookDelivery {
        guard let delivery = try deliveries(of: webhook, where: "id = \(id)", PageRequest(limit: 1)).items.first else {
            throw Problem.notFound("The webhook has no delivery with that id.")
        }
        return delivery
    }

    func deliveries(of webhook: Webhook, where condition: SQL, _ page: PageRequest) throws -> Page<WebhookDelivery> {
        let isBelowCursor = try page.isBelowCursor("key")
        let found = try db.rows(
            """
            SELECT key, id, action, report_id, created_at, status, \(DeliveryProgress.columns) FROM webhook_deliveries
            WHERE webhook_id = \(webhook.id) AND \(condition) AND \(isBelowCursor)
            ORDER BY key DESC LIMIT \(page.rowsToFetch)
            """
        ) { row in
            try (
                key: row["key", as: Int64.self],
                delivery: WebhookDelivery(
                    id: row["id"], event: row["action"], reportID: row["report_id"], createdAt: row["created_at"],
                    status: row["status"], progress: DeliveryProgress(row: &row))
            )
        }
        return page.page(of: found, key: \.key, item: \.delivery)
    }
}
