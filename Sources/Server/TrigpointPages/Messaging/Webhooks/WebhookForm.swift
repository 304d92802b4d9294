import HTML
import TrigpointAPI
import TrigpointCommon
import TrigpointServices

/// Renders and parses the form for a new or an existing webhook.
struct WebhookForm {
    private let form: Form
    private let isAdmin: Bool

    init(_ form: Form, for caller: Caller) { (self.form, isAdmin) = (form, caller.user?.isAdmin == true) }

    var edit: WebhookEdit {
        WebhookEdit(
            url: form["url"], events: Webhook.choosableEvents.filter { form[$0.description] == "true" },
            isEnabled: form["is_enabled"] == "true",
            allowsPrivateAddress: isAdmin ? form["allows_private_address"] == "true" : nil)
    }

    func html(editing webhook: Webhook?, action: String, button: String) -> HTML {
        var initial = [
            "url": webhook?.url ?? "", "is_enabled": "\(webhook?.isEnabled ?? true)",
            "allows_private_address": "\(webhook?.allowsPrivateAddress ?? false)",
        ]
        for event in webhook?.events ?? [] { initial[event.description] = "true" }
        let form = form.prefilled(initial)
        let losesAllowance = !isAdmin && webhook?.allowsPrivateAddress == true

        return form.post(to: action, button: button) {
            form.input(
                "url", "URL",
                help: losesAllowance
                    ? localized("An admin has allowed this private address. Changing it ends that.") : nil,
                .type("url"), .placeholder("https://cms.example.org/hooks/trigpoint"), .required())
            if isAdmin { form.checkbox("allows_private_address", localized("Allow a private or loopback address")) }
            Tag.fieldset("choices") {
                Tag.legend { localized("Events") }
                Tag.small { localized("With none ticked, it gets every event.") }
                Tag.div("event-choices") {
                    for event in Webhook.choosableEvents { form.checkbox(event.description, event.description) }
                }
            }
            form.checkbox("is_enabled", localized("Send events to this webhook"))
        }
    }
}
