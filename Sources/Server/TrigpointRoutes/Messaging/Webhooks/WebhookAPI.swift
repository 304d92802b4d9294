import TrigpointAPI
import TrigpointServices

extension Routes {
    mutating func addWebhookAPI(_ webhooks: Webhooks) {
        add(API.webhooks) { context in Page(items: try await webhooks.webhooks(in: context.slug, as: context.caller)) }
        add(API.createWebhook) { context, edit in try await webhooks.create(edit, in: context.slug, as: context.caller)
        }
        add(API.editWebhook) { context, edit in
            try await webhooks.edit(context.path(.webhook), in: context.slug, edit, as: context.caller)
        }
        add(API.deleteWebhook) { context in
            try await webhooks.delete(context.path(.webhook), in: context.slug, as: context.caller)
        }
        add(API.testWebhook) { context in
            try await webhooks.test(context.path(.webhook), in: context.slug, as: context.caller)
        }
        add(API.webhookDeliveries) { context in
            try await webhooks.deliveries(
                of: context.path(.webhook), in: context.slug, context.page, as: context.caller)
        }
        add(API.retryWebhookDelivery) { context in
            try await webhooks.retry(
                context.path(.delivery), of: context.path(.webhook), in: context.slug, as: context.caller)
        }
    }
}
