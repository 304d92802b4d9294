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
        Screen(localized("Webhook"), in: (project, .settings)) {
            settingsNavigation(project, current: Pages.webhooks)
            pageHeading(localized("Webhook"), lead: webhook.url) {
                actionButton(localized("Send a test"), to: url(Pages.testWebhook), style: "primary")
                actionButton(
                    localized("Delete"), to: url(Pages.deleteWebhook), style: "danger",
                    confirm: localized("Delete this webhook and its log? The file links that it has sent stop working.")
                )
            }
            if !webhook.isEnabled { Tag.p("callout") { localized("This webhook is off. Events are not kept for it.") } }
            log
            secret
            panel(localized("Settings")) {
                form.html(editing: webhook, action: url(Pages.webhook), button: localized("Save"))
            }
        }
    }

    private func url(_ page: PathTemplate, _ more: Argument...) -> String { page.filled(with: arguments + more) }

    private var arguments: [Argument] { [Argument(.project, project.slug), Argument(.webhook, webhook.id)] }

    private var log: HTML {
        panel(
            localized("Deliveries"),
            lead: deliveries.items.isEmpty ? localized("None in the last 30 days.") : localized("The last 30 days.")
        ) {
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
                        Tag.a(.href(Pages.report.url(project, Argument(.report, report)))) { localized("Report") }
                    }
                }
                if let explanation = progress.explanation(in: project) { Tag.small { explanation } }
            }
            Tag.div("actions") {
                progress.badge
                if progress.state != .waiting {
                    actionButton(
                        progress.isPending ? localized("Try now") : localized("Send again"),
                        to: url(Pages.retryDelivery, Argument(.delivery, delivery.id)))
                }
            }
        }
    }

    private var secret: HTML {
        panel(
            localized("Secret"),
            lead: localized("The receiver checks signatures with it, using any Standard Webhooks library.")
        ) {
            Tag.div("actions webhook-secret") {
                Tag.input(.id("secret"), .value(webhook.secret), .readonly(), .aria("label", localized("Secret")))
                Tag.button("button", .type("button"), .data("copies", "secret")) { localized("Copy") }
                actionButton(
                    localized("Replace"), to: url(Pages.replaceWebhookSecret),
                    confirm: localized("Replace the secret? The receiver will refuse events until it has the new one."))
            }
        }
    }
}
