import HTML
import HTTPServer
import TrigpointAPI

extension Pages {
    static let webhook: PathTemplate = "\(prefix: webhooks)/\(.webhook)"
    static let testWebhook: PathTemplate = "\(prefix: webhook)/test"
    static let replaceWebhookSecret: PathTemplate = "\(prefix: webhook)/replace-secret"
    static let deleteWebhook: PathTemplate = "\(prefix: webhook)/delete"
    static let retryDelivery: PathTemplate = "\(prefix: webhook)/deliveries/\(.delivery)/retry"
}

extension Routes {
    mutating func addWebhookPages(_ features: Features) {
        let webhooks = features.webhooks

        addScreen(Pages.webhooks) { call, form in
            try await webhookListScreen(
                webhooks.webhooks(in: call.slug, as: call.caller),
                in: features.projects.project(call.slug, as: call.caller), form: WebhookForm(form, for: call.caller))
        } onSubmit: { call, form in
            let webhook = try await webhooks.create(
                WebhookForm(form, for: call.caller).edit, in: call.slug, as: call.caller)
            return .redirect(
                to: Pages.webhook.filled(with: Argument(.project, try call.slug), Argument(.webhook, webhook.id)))
        }

        addScreen(Pages.webhook) { call, form in
            let (id, page) = try (call.path(.webhook), PageRequest(limit: 15, cursor: call.query(.cursor)))
            return try await WebhookScreen(
                webhook: webhooks.webhook(id, in: call.slug, as: call.caller),
                deliveries: webhooks.deliveries(of: id, in: call.slug, page, as: call.caller),
                project: features.projects.project(call.slug, as: call.caller),
                form: WebhookForm(form, for: call.caller)
            ).screen
        } onSubmit: { call, form in
            let edit = WebhookForm(form, for: call.caller).edit
            _ = try await webhooks.edit(call.path(.webhook), in: call.slug, edit, as: call.caller)
            return call.redirect(to: Pages.webhook, notice: .saved)
        }

        addForm(Pages.replaceWebhookSecret) { call, _ in
            let edit = WebhookEdit(replacesSecret: true)
            _ = try await webhooks.edit(call.path(.webhook), in: call.slug, edit, as: call.caller)
            return call.redirect(to: Pages.webhook, notice: .saved)
        }
        addForm(Pages.testWebhook) { call, _ in
            _ = try await webhooks.test(call.path(.webhook), in: call.slug, as: call.caller)
            return call.redirect(to: Pages.webhook)
        }
        addForm(Pages.retryDelivery) { call, _ in
            _ = try await webhooks.retry(call.path(.delivery), of: call.path(.webhook), in: call.slug, as: call.caller)
            return call.redirect(to: Pages.webhook)
        }
        addForm(Pages.deleteWebhook) { call, _ in
            try await webhooks.delete(call.path(.webhook), in: call.slug, as: call.caller)
            return call.redirect(to: Pages.webhooks)
        }
    }
}

private func webhookListScreen(_ webhooks: [Webhook], in project: Project, form: WebhookForm) -> Screen {
    Screen("Webhooks", in: (project, .settings)) {
        settingsNavigation(project, current: Pages.webhooks)
        pageHeading("Webhooks", lead: "Pass each photo and its values on to another system, as things happen.")
        Tag.ul("panel rows") {
            for webhook in webhooks {
                listRow(
                    webhook.url, detail: webhook.scope,
                    actions: {
                        badge(webhook.isEnabled ? "On" : "Off")
                        Tag.a("button", .href(Pages.webhook.url(project, Argument(.webhook, webhook.id)))) { "Open" }
                    })
            }
        }
        panel("Add a webhook", lead: "The receiver gets whole reports: originals and private fields too.") {
            form.html(editing: nil, action: Pages.webhooks.url(project), button: "Add webhook")
        }
    }
}

extension Webhook {
    fileprivate var scope: String { events.map(\.description).joined(separator: ", ").nonEmpty ?? "Every event" }
}
