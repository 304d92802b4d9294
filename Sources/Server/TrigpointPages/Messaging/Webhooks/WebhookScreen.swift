import HTML
import TrigpointAPI
import TrigpointCommon
import TrigpointServices

struct WebhookScreen {
    let webhook: Webhook
    let deliveries: Page<WebhookDelivery>
    let project: Project
    let form: WebhookForm

    var screen: Screen {
        Screen("Webhook", in: (project, .settings)) {
            settingsNavigation(project, current: Pages.webhooks)
            pageHeading("Webhook", lead: webhook.url) {
                actionButton("Send a test", to: url(Pages.testWebhook), style: "primary")
                actionButton(
                    "Delete", to: url(Pages.deleteWebhook), style: "danger",
                    confirm: "Delete this webhook and its log? The file links that it has sent stop working.")
            }
            if !webhook.isEnabled { Tag.p("callout") { "This webhook is off. Events are not kept for it." } }
            log
            secret
            panel("Settings") { form.html(editing: webhook, action: url(Pages.webhook), button: "Save") }
        }
    }

    private func url(_ page: PathTemplate, _ more: Argument...) -> String { page.filled(with: arguments + more) }

    private var arguments: [Argument] { [Argument(.project, project.slug), Argument(.webhook, webhook.id)] }

    private var log: HTML {
        panel("Deliveries", lead: deliveries.items.isEmpty ? "None in the last 30 days." : "The last 30 days.") {
            autoRefreshing(following: deliveries.items.map(\.progress)) {
                Tag.ul("rows") { for delivery in deliveries.items { row(delivery) } }
            }
            nextPageLink(Pages.webhook, cursor: deliveries.nextCursor, arguments)
        }
    }

    private func row(_ delivery: WebhookDelivery) -> HTML {
        let progress = delivery.progress
        return Tag.li {
            Tag.div("row-text") {
                Tag.strong { delivery.event.description }
                Tag.small {
                    delivery.createdAt.readable(in: project)
                    if let status = delivery.status { " · HTTP \(status)" }
                    if let report = delivery.reportID {
                        " · "
                        Tag.a(.href(Pages.report.url(project, Argument(.report, report)))) { "Report" }
                    }
                }
                if let explanation = progress.explanation(in: project) { Tag.small { explanation } }
            }
            Tag.div("actions") {
                progress.badge
                if progress.state != .waiting {
                    actionButton(
                        progress.isPending ? "Try now" : "Send again",
                        to: url(Pages.retryDelivery, Argument(.delivery, delivery.id)))
                }
            }
        }
    }

    private var secret: HTML {
        panel("Secret", lead: "The receiver checks signatures with it, using any Standard Webhooks library.") {
            Tag.div("actions webhook-secret") {
                Tag.input(.id("secret"), .value(webhook.secret), .readonly(), .aria("label", "Secret"))
                Tag.button("button", .type("button"), .data("copies", "secret")) { "Copy" }
                actionButton(
                    "Replace", to: url(Pages.replaceWebhookSecret),
                    confirm: "Replace the secret? The receiver will refuse events until it has the new one.")
            }
        }
    }
}
