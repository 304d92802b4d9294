extension API {
    private static let webhooksPath: PathTemplate = "\(prefix: projectPath)/webhooks"
    private static let webhookPath: PathTemplate = "\(prefix: webhooksPath)/\(.webhook)"

    public static let webhooks = Endpoint<NoBody, Page<Webhook>>(
        "listWebhooks", .get, webhooksPath, "The project's webhooks, with their secrets. For owners.")
    public static let createWebhook = Endpoint<WebhookEdit, Webhook>(
        "createWebhook", .post, webhooksPath, statuses: [201], "Adds a webhook. For owners.")
    public static let editWebhook = Endpoint<WebhookEdit, Webhook>(
        "editWebhook", .patch, webhookPath, "Changes the values that are given. For owners.")
    public static let deleteWebhook = Endpoint<NoBody, NoBody>(
        "deleteWebhook", .delete, webhookPath, "Removes a webhook and its log, and ends its file links. For owners.")
    public static let testWebhook = Endpoint<NoBody, WebhookDelivery>(
        "testWebhook", .post, "\(prefix: webhookPath)/test", statuses: [202],
        "Queues a `webhook.test` event, which is tried once. For owners.")
    public static let webhookDeliveries = Endpoint<NoBody, Page<WebhookDelivery>>(
        "listWebhookDeliveries", .get, "\(prefix: webhookPath)/deliveries", query: paging,
        "The deliveries of the last 30 days, newest first. For owners.")
    public static let retryWebhookDelivery = Endpoint<NoBody, WebhookDelivery>(
        "retryWebhookDelivery", .post, "\(prefix: webhookPath)/deliveries/\(.delivery)/retry", statuses: [202],
        "Sends a delivery again now, with the same id and body. For owners.")
}

extension Parameter<Webhook.ID> {
    public static let webhook = Self("webhook", "The webhook's id.")
}

extension Parameter<WebhookDelivery.ID> {
    public static let delivery = Self("delivery", "The delivery's id.")
}
