import TrigpointAPI

@testable import TrigpointCommon
@testable import TrigpointPages

extension Rule {
    private static let senderAndOwners = Audience("snnnYnYY", inPublic: "sfnnYnYY")
    private static let shared = "/shared/{share secret}"

    static let mailAndWebhooks: [Rule] = [
        .api(API.requestReset, .anyone, #"{"login":"bystander"}"#),
        .page(Pages.forgotPassword, .anyone),
        .page(Pages.forgotPassword, .anyone, form: "login=bystander"),

        .api(API.sendMail, .members, #"{"reports":["{id}"],"recipients":["a@example.org"],"subject":"Photos"}"#),
        .api(API.mails, .members),
        .api(API.mail, senderAndOwners),
        .api(API.withdrawMail, senderAndOwners),
        .page(Pages.mail, .members),
        .page(Pages.mail, .members, at: "\(Pages.mail.pattern)?reports={id}"),
        .page(
            Pages.mail, .members, form: "recipients=a@example.org&subject=Photos",
            at: "\(Pages.mail.pattern)?reports={id}"),
        .page(Pages.withdrawMail, senderAndOwners, form: ""),

        .page(Pages.share, .anyone, at: shared),
        .page(Pages.share, .expiredLink),
        .page(Pages.sharedOriginal, .anyone, at: "/shared/{shared photo}/original"),
        .page(Pages.sharedPreview, .anyone, at: "/shared/{shared photo}/preview"),
        .page(Pages.sharedThumbnail, .anyone, at: "/shared/{shared photo}/thumbnail"),
        .page(Pages.sharedOriginal, Audience("nnnnnnnn"), at: "\(shared)/photos/{photo}/original"),
        .page(Pages.sharedVoiceNote, .expiredLink),

        .api(API.webhooks, .owners),
        .api(API.createWebhook, .owners, #"{"url":"{webhook url}","is_enabled":false}"#),
        .api(
            API.createWebhook, Audience("snfffffY", inPublic: "sffffffY"),
            #"{"url":"{webhook url}","is_enabled":false,"allows_private_address":true}"#),
        .api(API.editWebhook, .owners, #"{"replaces_secret":true}"#),
        .api(API.deleteWebhook, .owners),
        .api(API.testWebhook, .owners),
        .api(API.webhookDeliveries, .owners),
        .api(API.retryWebhookDelivery, .owners, at: "\(project)/webhooks/{webhook delivery}/retry"),
        .page(Pages.webhooks, .owners),
        .page(Pages.webhooks, .owners, form: "url={webhook url}"),
        .page(Pages.webhook, .owners),
        .page(Pages.webhook, .owners, form: "url={own url}"),
        .page(Pages.testWebhook, .owners, form: ""),
        .page(Pages.replaceWebhookSecret, .owners, form: ""),
        .page(Pages.deleteWebhook, .owners, form: ""),
        .page(Pages.retryDelivery, .owners, form: "", at: "/projects/fields/webhooks/{webhook delivery}/retry"),
    ]
}
