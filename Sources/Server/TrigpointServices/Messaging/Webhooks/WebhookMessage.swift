import Database
import TrigpointAPI
import TrigpointStore

/// The body of a delivery. Receivers rely on its keys, and queued ones are stored, so it may only gain optional keys.
package struct WebhookMessage: Codable, Sendable {
    package struct Origin: Codable, Sendable {
        package let id: Project.ID
        package let slug: String
        package let name: String

        package init(id: Project.ID, slug: String, name: String) {
            self.id = id
            self.slug = slug
            self.name = name
        }
    }

    struct Content: Codable, Sendable {
        let project: Origin
        @Nullable var actor: Person?
        @Nullable var member: Person?
        var details: [String] = []
        /// The report as an owner would have seen it just after the event.
        @Nullable var report: Report?
        var task: FieldTask?
    }

    let type: Event.Action
    let timestamp: Timestamp
    var data: Content

    init(_ action: Event.Action, in access: ProjectAccess, at now: Timestamp) {
        let project = Origin(id: access.project.id, slug: access.project.slug, name: access.project.name)
        (type, timestamp) = (action, now)
        data = Content(project: project, actor: access.user?.person, member: nil, report: nil)
    }
}

extension Event.Action {
    static let webhookTest: Self = "webhook.test"
}

extension WebhookQueries {
    /// Queues a delivery for each enabled webhook that subscribes to the event.
    func enqueue(for event: ProjectEvent) throws {
        let targets = try list(in: event.access).filter {
            $0.isEnabled && ($0.events.isEmpty || $0.events.contains(event.action))
        }
        guard !targets.isEmpty else { return }
        let system = event.access.asSystem()
        var message = WebhookMessage(event.action, in: event.access, at: event.time)
        message.data.details = event.details
        message.data.member = try db.users.find(where: "id = \(event.member)")?.person
        message.data.report = try event.report.map { try db.reports.find($0, in: system) }
        message.data.task = try event.task.map { try db.tasks.find($0, in: system).task }
        for webhook in targets { _ = try enqueue(message, for: webhook) }
    }

    func enqueue(_ message: WebhookMessage, for webhook: Webhook) throws -> WebhookDelivery.ID {
        let id = WebhookDelivery.ID()
        try db.run(
            """
            INSERT INTO webhook_deliveries (id, webhook_id, action, report_id, created_at, state, attempts, body)
            VALUES (\(id), \(webhook.id), \(message.type), \(message.data.report?.id), \(message.timestamp),
                \(DeliveryProgress.State.waiting), 0, \(json: message))
            """)
        try db.jobs.enqueue(DeliverWebhook(delivery: id), lane: webhook.id.description, at: message.timestamp)
        return id
    }
}
