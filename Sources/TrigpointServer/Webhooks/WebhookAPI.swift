import TrigpointAPI

extension Routes {
    mutating func addWebhookAPI(_ webhooks: Webhooks) {
        add(API.webhooks) { call in Page(items: try await webhooks.webhooks(in: call.slug, as: call.caller)) }
        add(API.createWebhook) { call, edit in try await webhooks.create(edit, in: call.slug, as: call.caller) }
        add(API.editWebhook) { call, edit in
            try await webhooks.edit(call.path(.webhook), in: call.slug, edit, as: call.caller)
        }
        add(API.deleteWebhook) { call in
            try await webhooks.delete(call.path(.webhook), in: call.slug, as: call.caller)
        }
        add(API.testWebhook) { call in try await webhooks.test(call.path(.webhook), in: call.slug, as: call.caller) }
        add(API.webhookDeliveries) { call in
            try await webhooks.deliveries(of: call.path(.webhook), in: call.slug, call.page, as: call.caller)
        }
        add(API.retryWebhookDelivery) { call in
            try await webhooks.retry(call.path(.delivery), of: call.path(.webhook), in: call.slug, as: call.caller)
        }
    }
}
