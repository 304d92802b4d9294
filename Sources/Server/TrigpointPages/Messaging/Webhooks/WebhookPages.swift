import HTML
import TrigpointAPI
import TrigpointCommon
import TrigpointRoutes
import TrigpointServices

extension Pages {
    static let webhook: PathTemplate = "\(prefix: webhooks)/\(.webhook)"
    static let testWebhook: PathTemplate = "\(prefix: webhook)/test"
    static let replaceWebhookSecret: PathTemplate = "\(prefix: webhook)/replace-secret"
    static let deleteWebhook: PathTemplate = "\(prefix: webhook)/delete"
    static let retryDelivery: PathTemplate = "\(prefix: webhook)/deliveries/\(.delivery)/retry"
}

extension PageRoutes {
    mutating func addWebhookPages(_ services: Services) {
        let webhooks = services.webhooks

        addScreen(Pages.webhooks) { context, form in
            try await webhookListScreen(
                webhooks.webhooks(in: context.slug, as: context.caller),
                in: services.projects.project(context.slug, as: context.caller),
                form: WebhookForm(form, for: context.caller))
        } onSubmit: { context, form in
            let webhook = try await webhooks.create(
                WebhookForm(form, for: context.caller).edit, in: context.slug, as: context.caller)
            return .redirect(
                to: Pages.webhook.filled(with: Argument(.project, try context.slug), Argument(.webhook, webhook.id)))
        }

        addScreen(Pages.webhook) { context, form in
            let (id, page) = try (context.path(.webhook), PageRequest(limit: 15, cursor: context.query(.cursor)))
            return try await WebhookScreen(
                webhook: webhooks.webhook(id, in: context.slug, as: context.caller),
                deliveries: webhooks.deliveries(of: id, in: context.slug, page, as: context.caller),
                project: services.projects.project(context.slug, as: context.caller),
                form: WebhookForm(form, for: context.caller)
            ).screen
        } onSubmit: { context, form in
            let edit = WebhookForm(form, for: context.caller).edit
            _ = try await webhooks.edit(context.path(.webhook), in: context.slug, edit, as: context.caller)
            return context.redirect(to: Pages.webhook, notice: .saved)
        }

        addForm(Pages.replaceWebhookSecret) { context, _ in
            let edit = WebhookEdit(replacesSecret: true)
            _ = try await webhooks.edit(context.path(.webhook), in: context.slug, edit, as: context.caller)
            return context.redirect(to: Pages.webhook, notice: .saved)
        }
        addForm(Pages.testWebhook) { context, _ in
            _ = try await webhooks.test(context.path(.webhook), in: context.slug, as: context.caller)
            return context.redirect(to: Pages.webhook)
        }
        addForm(Pages.retryDelivery) { context, _ in
            _ = try await webhooks.retry(
                context.path(.delivery), of: context.path(.webhook), in: context.slug, as: context.caller)
            return context.redirect(to: Pages.webhook)
        }
        addForm(Pages.deleteWebhook) { context, _ in
            try await webhooks.delete(context.path(.webhook), in: context.slug, as: context.caller)
            return context.redirect(to: Pages.webhooks)
        }
    }
}

private func webhookListScreen(_ webhooks: [Webhook], in project: Project, form: WebhookForm) -> Screen {
    Screen(localized("Webhooks"), in: (project, .settings)) {
        settingsNavigation(project, current: Pages.webhooks)
        pageHeading(
            localized("Webhooks"),
            lead: localized("Send each report and its values to another system, as things happen."))
        Tag.ul("panel rows") {
            for webhook in webhooks {
                listRow(
                    webhook.url, detail: webhook.eventSummary,
                    actions: {
                        badge(webhook.isEnabled ? localized("On") : localized("Off"))
                        Tag.a("button", .href(Pages.webhook.url(project, Argument(.webhook, webhook.id)))) {
                            localized("Manage")
                        }
                    })
            }
        }
        panel(
            localized("Add a webhook"),
            lead: localized("The receiver gets whole reports: originals and private fields too.")
        ) {
            form.html(editing: nil, action: Pages.webhooks.url(project), button: localized("Add webhook"))
        }
    }
}

extension Webhook {
    fileprivate var eventSummary: String {
        events.map(\.description).joined(separator: ", ").nonEmpty ?? localized("Every event")
    }
}
