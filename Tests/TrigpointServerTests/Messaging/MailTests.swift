import Foundation
import TestRandom
import TestServer
import Testing
import TrigpointAPI

@testable import TrigpointCommon
@testable import TrigpointOperations
@testable import TrigpointServices

/// Tests the rules for mail. Tests/Browser tests delivery through a real SMTP server.
struct MailTests {
    private func outcome(of request: MailRequest, in site: Site) async throws -> String {
        do {
            _ = try await site.mailing.send(request, in: "fields", as: site.caller(site.owner))
            return "queued"
        } catch {
            return Problem(for: error).field ?? Problem(for: error).code.description
        }
    }

    @Test func withoutSMTPTheServerSaysSo() async throws {
        try await Site.with { site in
            #expect(try await !site.owner.send(API.about).decoded(as: About.self).canSendMail)
            let reply = try await site.owner.call(
                "POST", "\(project)/mail", #"{"reports":[],"recipients":[],"subject":""}"#)
            #expect(reply.outcome == "409 mail_unavailable" && reply.text.contains("share sheet"))
        }
    }

    @Test func badRequestsNameTheirFieldAndQueueNothing() async throws {
        try await Site.with { site in
            let (report, binned) = try await (site.owner.submit(), site.owner.submit())
            try await site.owner.call("DELETE", binned.path)
            let faults: [(String, (inout MailRequest) -> Void)] = [
                ("reports", { $0.reports = [] }), ("reports", { $0.reports.append(binned.id) }),
                ("reports", { $0.reports = [Report.ID()] }), ("recipients", { $0.recipients = [] }),
                ("recipients", { $0.recipients = (0...20).map { "\($0)@example.org" } }),
                ("recipients", { $0.recipients = ["a@example.org\r\nBcc: b@example.org"] }),
                ("recipients", { $0.recipients = ["a@example.org\n"] }),
                ("recipients", { $0.recipients = ["a@example.org> NOTIFY=NEVER"] }),
                ("subject", { $0.subject = "Hello\rBcc: b@example.org" }), ("subject", { $0.subject = " " }),
                ("message", { $0.message = "\0" }), ("message", { $0.message = String(repeating: "x", count: 10_001) }),
            ]
            for (field, spoil) in faults {
                var request = MailRequest(reports: [report.id], recipients: ["a@example.org"], subject: "Photos")
                spoil(&request)
                #expect(try await outcome(of: request, in: site) == field)
            }
            #expect(try await site.count("mails") == 0)
        }
    }

    @Test func sendingIsLimitedButRepeatsAreFree() async throws {
        try await Site.with { site in
            var request = MailRequest(
                reports: [try await site.owner.submit().id], recipients: (1...20).map { "\($0)@example.org" },
                subject: "Photos")
            for _ in 0..<9 { #expect(try await outcome(of: request, in: site) == "queued") }
            request.id = Mail.ID()
            for _ in 0..<2 { #expect(try await outcome(of: request, in: site) == "queued") }
            #expect(try await site.count("jobs WHERE kind = 'send_mail'") == Mailing.recipientsPerDay)
            request.subject = "Other"
            #expect(try await outcome(of: request, in: site) == "mail_id_reused")
            (request.id, request.recipients) = (nil, ["a@example.org"])
            #expect(try await outcome(of: request, in: site) == "rate_limited")

            site.server.advanceClock(by: .days(1))
            for _ in 0..<Mailing.mailsPerHour { #expect(try await outcome(of: request, in: site) == "queued") }
            #expect(try await outcome(of: request, in: site) == "rate_limited")
        }
    }

    @Test func aLinkEndsWithItsSendersMembershipAndWithTime() async throws {
        try await Site.with { site in
            let report = try await site.owner.submit()
            let links = try await [
                site.mail(report, from: site.addMember(.viewer)), site.mail(report, from: site.owner),
            ]
            func statuses() async throws -> [Int] {
                try await [site.server.stranger.get(links[0].link), site.server.stranger.get(links[1].link)].map(
                    \.status)
            }
            #expect(try await statuses() == [200, 200])
            try await site.owner.call("DELETE", "\(project)/members/viewer")
            #expect(try await statuses() == [410, 200])
            site.server.advanceClock(by: Share.lifetime)
            #expect(try await statuses() == [410, 410])

            site.server.advanceClock(by: DeliveryProgress.retention)
            try await site.operations.housekeeping.sweep()
            #expect(try await [site.count("mails"), site.count("mail_recipients"), site.count("shares")] == [0, 0, 0])
        }
    }

    @Test func resetRequestsAreLimitedWithoutTellingWhoHasAnAccount() async throws {
        try await Site.with { site in
            let (recovery, stranger) = (
                PasswordRecovery(store: site.store, isAvailable: true), Caller(address: "", origin: "")
            )
            for _ in 0..<5 {
                for login in ["owner", "nobody"] {
                    try await recovery.request(ResetRequest(login: login), as: stranger)
                }
            }
            #expect(try await site.count("jobs WHERE kind = 'send_reset_link'") == 3)
            await #expect(throws: RateLimit.Exceeded.self) {
                try await recovery.request(ResetRequest(login: "nobody"), as: stranger)
            }
        }
    }

    @Test func noTextCanInjectAMailHeader() throws {
        var random = SeededRandom(seed: 4)
        let sender = try #require(MailAddress("photos@example.org"))
        let atoms = [
            "\r", "\n", "\r\n", "\0", "\"", "\\", "=?", ";", "é", "中", "🧭", "\u{301}", "\u{2028}", " ", "Bcc: x",
        ]
        for _ in 0..<500 {
            let text = (0..<random.pick([1, 2, 9, 80])).map { _ in random.pick(atoms) }.joined()
            for header in [MailHeader.subject(text), .from(sender, named: text), .attachment(named: text)] {
                let lines = header.encoded.components(separatedBy: "\r\n ")
                #expect(lines.allSatisfy { $0.utf8.count <= 76 && $0.isPrintableASCII })
            }
            let subject = MailHeader.subject(text).encoded
            let words = subject.matches(of: /=\?UTF-8\?B\?([^?]*)\?=/).compactMap { Data(base64Encoded: String($0.1)) }
            #expect(subject == "Subject: \(text)" || words.map { String(decoding: $0, as: UTF8.self) }.joined() == text)
        }
    }

    @Test func tlsIsRequiredOffLoopbackAndCannotBeWaivedThereWithAPassword() throws {
        func options(_ url: String, hasLogin: Bool = true, requiresTLS: Bool? = nil) -> MailOptions? {
            try? MailOptions(
                url: url, sender: "a@example.org", login: hasLogin ? ("user", "hush") : nil, requiresTLS: requiresTLS)
        }
        #expect(options("smtp://mail.example.org")?.server.requiresTLS == true)
        #expect(options("smtp://localhost")?.server.requiresTLS == false)
        #expect(options("smtp://mail.example.org", hasLogin: false, requiresTLS: false)?.server.requiresTLS == false)
        #expect(options("smtp://mail.example.org", requiresTLS: false) == nil)
        #expect(options("smtp://user:hush@mail.example.org") == nil && options("https://example.org") == nil)
        #expect(!String(describing: options("smtp://localhost")).contains("hush"))
    }
}
