import Database
import TestServer
import Testing
import TrigpointAPI

@testable import TrigpointCommon
@testable import TrigpointServices
@testable import TrigpointStore

struct MailLanguageTests {
    @Test(arguments: [
        (Language.english, "Choose a new password", "Confirm notifications"),
        (.german, "Neues Passwort", "Benachrichtigungen"), (.spanish, "contraseña nueva", "notificaciones"),
    ])
    func accountMailFollowsThePresentLanguage(language: Language, reset: String, confirmation: String) {
        Language.$current.withValue(language) {
            let mails = [
                AutomaticMail.passwordReset(for: "ada", link: "LINK"), .addressConfirmation(for: "ada", link: "LINK"),
            ]
            #expect(mails[0].subject.contains(reset) && mails[1].subject.contains(confirmation))
            for mail in mails {
                #expect(mail.text.contains("ada") && mail.text.contains("\n\nLINK\n\n"))
                #expect(mail.text.contains("The link works") == (language == .english))
            }
        }
    }

    /// A push's body is the notification's text.
    @Test func notificationsAndReportMailFollowThePresentLanguage() async throws {
        try await Site.nearby { site in
            let report = try await site.owner.publish("Gate")
            try await site.join("ada").comment("Hi", on: report)
            let (mail, _) = try await site.mail(report, from: site.owner)
            let caller = try await site.caller(site.owner)

            try await Language.$current.withValue(.german) {
                let (item, outgoing) = try await site.store.readInPresentLanguage { db in
                    let access = try db.projects.find("fields", for: caller)
                    let reports = try db.shares.summaries(of: mail.reports, in: access)
                    return (
                        try db.notifications.list(where: "1 = 1", limit: 1).first?.item,
                        OutgoingMail(mail: mail, access: access, reports: reports, link: "LINK")
                    )
                }
                let notification = try #require(item)
                #expect(notification.text == "ada hat “Gate” kommentiert: “Hi”")
                let text = AutomaticMail.notification(notification, project: "Fields", origin: "").text
                #expect(text.contains("Sie haben diese E-Mails"))
                for words in ["zu groß für einen Anhang", "Fotos: ", "Gesendet von owner"] {
                    #expect(outgoing.text.contains(words), "\(words)")
                }
            }
        }
    }
}
