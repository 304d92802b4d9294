import Database
import Foundation
import TestRandom
import TestServer
import Testing
import TrigpointAPI

@testable import TrigpointOperations
@testable import TrigpointPages
@testable import TrigpointServices
@testable import TrigpointStore

struct PublicSiteTests {
    @Test func aSecondClickGivesTheSameLinkAndTheSameTextFromSomeoneElseDoesNot() async throws {
        try await Site.litter { site in
            let key = ["key": String(repeating: "a", count: 48)]
            let (first, again) = try await (site.reportAsResident(key), site.reportAsResident(key))
            let changed = try await site.reportAsResident(key.merging(["description": "Sofa"]) { $1 })
            let copied = try await site.reportAsResident()
            #expect(first.link == again.link && Set([first.link, changed.link, copied.link]).count == 3)
            #expect([first, again, changed, copied].map(\.report.reference) == [1001, 1001, 1002, 1003])
            #expect(try await site.owner.reports("reference=1002").map(\.id) == [changed.report.id])
            #expect(try await site.sendForm(["key": "short"]).status == 422)
        }
    }

    @Test func aNeighbourFollowsTheDuplicateThatTakesAnErasedReportsPlace() async throws {
        try await Site.litter { site in
            let (first, second) = try await (site.reportAsResident(), site.reportAsResident())
            let key = String(repeating: "b", count: 48)
            let link = try await site.services.residents.confirm(
                first.report.id, key: key, in: "fields", as: Caller(address: "", origin: ""))
            try await site.owner.call(
                "POST", "\(first.report.path)/duplicates", #"{"reports":["\#(second.report.id)"]}"#)
            try await site.services.following.erase(at: secret(of: first.link))
            #expect(try await site.services.following.report(at: secret(of: link)).report.id == second.report.id)

            try await site.owner.call("POST", "\(second.report.path)/ruling", #"{"action":"remove"}"#)
            #expect(try await site.owner.browser.get("/projects/fields/triage").text.contains("Open (0)"))
        }
    }

    @Test func aRefusedFormKeepsWhatWasTyped() async throws {
        try await Site.litter { site in
            try await site.owner.call("PUT", "\(project)/terms", #"{"terms":"Be kind."}"#)
            let unaccepted = try await site.sendForm(["description": "By the <gate>"], photo: photo())
            #expect(unaccepted.status == 422)
            for text in ["Tick the box", "By the &lt;gate&gt;", "choose your photo again"] {
                #expect(unaccepted.text.contains(text))
            }
            let junk = try await site.sendForm(["terms": "1"], photo: Data("no picture".utf8))
            #expect(junk.status >= 400 && junk.text.contains(">Bags<"))
            #expect(try await site.sendForm(["terms": "1", "description": ""]).status == 422)
            #expect(try await site.count("reports") == 0)
        }
    }

    @Test func theAcceptedVersionOfTheTermsIsKept() async throws {
        try await Site.litter { site in
            func publish(_ json: String) async throws -> Int? {
                try await site.owner.call("PUT", "\(project)/terms", json).decoded(as: Project.self).settings
                    .termsVersion
            }
            #expect(try await [publish(#"{"terms":"One"}"#), publish(#"{"terms":"One"}"#)] == [1, 1])
            let report = try await site.reportAsResident(["terms": "1"]).report
            #expect(try await [publish("{}"), publish(#"{"terms":"Two"}"#)] == [nil, 2])
            #expect(
                try await site.owner.browser.get("/projects/fields/reports/\(report.id)").text.contains("Version 1"))
            #expect(
                try await site.server.stranger.get("\(project)/terms?version=1").decoded(as: Terms.self).terms == "One")
            #expect(
                try await site.owner.call("PUT", "\(project)/terms", #"{"terms_url":"javascript:alert(1)"}"#).status
                    == 422)
        }
    }

    @Test func theBoundaryTurnsAwayOnlyThePublic() async throws {
        try await Site.litter { site in
            try await site.addWard("East", west: 5)
            try await site.patch(#"{"site":{"boundary":"areas"}}"#)
            let resident = try await site.joinAnonymously()
            let outside = try await resident.post(ReportDraft(latitude: 40, longitude: -3), [photo()])
            #expect(
                try await [outside, resident.post(nil, [photo()])].map(\.problem?.reason) == [
                    "outside_boundary", "position_needed",
                ])
            let inside = try await resident.publish(at: 52.005, 5.005)
            #expect(try await resident.call("PATCH", inside.path, #"{"latitude":40,"longitude":-3}"#).status == 422)
            #expect(try await site.sendForm(["latitude": "40"]).text.contains("outside the area"))
            try await site.owner.publish(at: 40, -3)
            #expect(
                try await site.owner.get("\(project)/home-view").decoded(as: HomeView.self).bbox == [
                    5, 52, 5.01, 52.01,
                ])
        }
    }

    @Test func aStrayReportDoesNotWidenTheHomeView() async throws {
        try await Site.litter { site in
            for (latitude, longitude) in [(52.0, 5.0), (52.02, 5.02), (40, -3)] {
                try await site.owner.publish(at: latitude, longitude)
            }
            let box = try #require(
                await site.server.stranger.get("\(project)/home-view").decoded(as: HomeView.self).bbox)
            #expect(box[0] > 4.9 && box[1] > 51.9 && box[2] == 5.02 && box[3] == 52.02)
        }
    }

    @Test func theFrontPageShowsNothingThatAwaitsRelease() async throws {
        try await Site.litter { site in
            let report = try await site.reportAsResident(
                ["description": "Zanzibar", "fields.kind": "Zanzibar"], photo: photo()
            ).report
            try await site.owner.publish("Zanzibar") { $0.after = report.id }
            for path in ["", "/site", "?view=grid", "/report?latitude=52.005&longitude=5.005"] {
                let page = try await site.server.stranger.get("/projects/fields\(path)")
                #expect(page.status == 200 && !page.text.contains(/Zanzibar|Recently fixed|report-tick/), "\(path)")
            }
            try await site.owner.release(site.owner.refetch(report))
            #expect(try await site.server.stranger.get("/projects/fields").text.contains("Recently fixed"))
        }
    }

    @Test func aStrangerCanFlagButNotHide() async throws {
        try await Site.litter { site in
            try await site.patch(#"{"community":{"flag_threshold":1}}"#)
            let report = try await site.reportAsResident().report
            let page = "/projects/fields/reports/\(report.id)"
            #expect(try await site.server.stranger.get(page).text.contains("\(page)/flag"))
            for _ in 1...2 { _ = try await site.server.stranger.browser.postForm("\(page)/flag", "reason=Rude") }
            let cases = try await site.owner.items(ModerationCase.self, at: "\(project)/moderation")
            #expect(cases.map { $0.flags.map(\.reason) } == [["Rude"]] && cases[0].report.withheld == nil)
        }
    }

    @Test func aPrivateLinkAddsToAndErasesOnlyItsOwnReport() async throws {
        try await Site.litter { site in
            let (link, report) = try await site.reportAsResident(["description": "Zanzibar"])
            try await site.owner.triage(.release, report, update: "We are on it.")
            let addition = ["update": "\(Report.ID())", "text": "Zanzibar, behind the shed"]
            for _ in 1...2 {
                #expect(try await site.sendForm(addition, photo: photo(), to: "\(link)/add").status == 303)
            }
            let grown = try await site.owner.refetch(report)
            #expect(grown.photos.count == 1 && grown.awaitsRelease == true)
            #expect(try await site.owner.updates(on: report) == ["We are on it.", "Zanzibar, behind the shed"])
            #expect(try await site.server.stranger.updates(on: report) == ["We are on it."])

            let browser = site.server.stranger.browser
            let seen = try await browser.postForm(
                "/projects/fields/reports/\(report.id)/still-there", "key=\(Report.ID())")
            let other = String(try #require(seen["Location"]).prefix { $0 != "?" })
            #expect(try await !browser.get(other).text.contains("Zanzibar"))
            #expect(
                try await [browser.postForm("\(other)/erase", ""), site.sendForm(addition, to: "\(other)/add")].map(
                    \.status) == [403, 403])

            #expect(try await browser.postForm("\(link)/erase", "").status == 303)
            #expect(try await [browser.get(link), browser.get(other)].map(\.status) == [410, 410])
            #expect(try await site.traces(of: ["Zanzibar", "52.005"]) == [])
            #expect(try await site.administration.check().faults == [])
        }
    }

    @Test func theAuthorOfARemovedPostIsToldWhy() async throws {
        try await Site.nearby { site in
            let ada = try await site.join("ada")
            let post = try await ada.publish()
            try await site.owner.call(
                "POST", "\(post.path)/ruling", #"{"action":"remove","reason":"It is an advert."}"#)
            #expect(
                try await ada.inbox().items.map(\.text) == [
                    "A reviewer has taken down “Gate”. The reason: It is an advert."
                ])
            #expect(try await ada.refetch(post).removalReason == "It is an advert.")
        }
    }

    @Test func anyColourKeepsItsContrast() throws {
        func luminance(_ hex: Substring) -> Double {
            let number = Int(hex, radix: 16) ?? 0
            func light(_ shift: Int) -> Double {
                let value = Double(number >> shift & 255) / 255
                return value <= 0.04045 ? value / 12.92 : pow((value + 0.055) / 1.055, 2.4)
            }
            return zip([16, 8, 0], [0.2126, 0.7152, 0.0722]).map { light($0) * $1 }.reduce(0.05, +)
        }
        var random = SeededRandom(seed: 23)
        for number in [0, 0xFFFFFF, 0xFFFF00] + (0..<300).map({ _ in random.integer(in: 0...0xFFFFFF) }) {
            let sheet = try #require(BrandColour(String(format: "#%06x", number))).stylesheet
            let shades = sheet.matches(of: /--signal: #(\w{6})/).map { luminance($0.1) }
            #expect(luminance("ebe8df") / shades[0] >= 4.5 && shades[1] / luminance("252e2b") >= 4.5, "\(number)")
        }
    }
}
