import Database
import TrigpointAPI

/// The body of a delivery. Receivers rely on its keys, and queued ones are stored, so it may only gain optional keys.
struct WebhookMessage: Codable, Sendable {
    struct Origin: Codable, Sendable {
        let id: Project.ID
        let slug: String
        let name: String
    }

    struct Content: Codable, Sendable {
        let project: Origin
        @Nullable var actor: Person?
        @Nullable var member: Person?
        var details: [String] = []
        /// As an owner saw it just after the event.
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

extension Connection {
    /// Queues an event for each webhook that wants it.
    func passOn(
        _ action: Event.Action, in access: ProjectAccess, at now: Timestamp, report id: Report.ID?, task: FieldTask.ID?,
        member: User.ID?, details: [String]
    ) throws {
        let targets = try webhooks(in: access).filter {
            $0.isEnabled && ($0.events.isEmpty || $0.events.contains(action))
        }
        guard !targets.isEmpty, let whole = try wholeProject(access.key) else { return }
        var message = WebhookMessage(action, in: access, at: now)
        message.data.details = details
        message.data.member = try user(where: "id = \(member)")?.person
        message.data.report = try id.map { try report($0, in: whole) }
        message.data.task = try task.map { try self.task($0, in: whole).task }
        for webhook in targets { _ = try queue(message, for: webhook) }
    }

    func queue(_ message: WebhookMessage, for webhook: Webhook) throws -> WebhookDelivery.ID {
        let id = WebhookDelivery.ID()
        try run(
            """
            INSERT INTO webhook_deliveries (id, webhook_id, action, report_id, created_at, state, attempts, body)
            VALUES (\(id), \(webhook.id), \(message.type), \(message.data.report?.id), \(message.timestamp),
                \(DeliveryProgress.State.waiting), 0, \(json: message))
            """)
        try enqueue(DeliverWebhook(delivery: id), lane: webhook.id.description, at: message.timestamp)
        return id
    }
}
