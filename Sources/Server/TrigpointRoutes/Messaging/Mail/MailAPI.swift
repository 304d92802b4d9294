import TrigpointAPI
import TrigpointServices

extension Routes {
    mutating func addMailAPI(_ mailing: Mailing) {
        add(API.sendMail) { context, request in try await mailing.send(request, in: context.slug, as: context.caller) }
        add(API.mails) { context in try await mailing.mails(in: context.slug, context.page, as: context.caller) }
        add(API.mail) { context in try await mailing.mail(context.path(.mail), in: context.slug, as: context.caller) }
        add(API.withdrawMail) { context in
            try await mailing.withdraw(context.path(.mail), in: context.slug, as: context.caller)
        }
    }
}
