import TrigpointAPI

extension Routes {
    mutating func addMailAPI(_ mailing: Mailing) {
        add(API.sendMail) { call, request in try await mailing.send(request, in: call.slug, as: call.caller) }
        add(API.mails) { call in try await mailing.mails(in: call.slug, call.page, as: call.caller) }
        add(API.mail) { call in try await mailing.mail(call.path(.mail), in: call.slug, as: call.caller) }
        add(API.withdrawMail) { call in try await mailing.withdraw(call.path(.mail), in: call.slug, as: call.caller) }
    }
}
