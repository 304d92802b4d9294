import Database
import Foundation
import TestRandom
import TestServer
import Testing
import TrigpointAPI

@testable import TrigpointOperations
@testable import TrigpointServices
@testable import TrigpointStore

struct RetentionPeriodTests {
    private func sweep(_ site: Site, afterDays days: Int) async throws {
        try await ApplyRetention.beginDue(in: site.store, at: site.store.clock() + .days(days))
        try await site.finishLongWrites()
    }

    @Test func theFiguresSurviveTheErasureOfWholeReports() async throws {
        try await Site.litter { site in
            try await site.patch(#"{"time_zone":"Europe/Amsterdam"}"#)
            try await site.addWard("East", west: 5)
            var random = SeededRandom(seed: 7)
            let rows = (0..<120).map { row in
                let made = Timestamp(milliseconds: 1_720_000_000_000) + .hours(random.integer(in: 0...2400))
                let status = random.pick(["cleaned", "cleaned", "open", "rejected"])
                let cleaned = status == "cleaned" ? "\(made + .minutes(random.integer(in: 1...60_000)))" : ""
                let title = status == "open" ? "Open" : "Zanzibar"
                return
                    "\(row),52.005,\(random.pick([5.005, 6])),\(title),\(status),\(row == 0 ? "" : "\(made)"),\(cleaned),\(random.pick(["litter", "furniture", ""]))"
            }
            try await site.owner.import(
                (["id,lat,lon,title,status,created_at,cleaned_at,kind"] + rows).joined(separator: "\n"))
            try await site.finishJobs()
            func figures() async throws -> [String] {
                var all: [String] = []
                for query in ["", "from=2024-09-01&to=2024-09-30", "to=2024-08-15"] {
                    all += try await [
                        "\(site.owner.dashboard(query))", site.owner.get("\(project)/dashboard/wards?\(query)").text,
                    ]
                }
                return all
            }
            let (before, open) = try await (figures(), site.owner.allReports("open=true").count)

            try await site.patch(#"{"retention":{"reports_days":30}}"#)
            try await sweep(site, afterDays: 31)

            #expect(try await site.owner.allReports().count == open && open < 60)
            #expect(try await figures() == before)
            #expect(try await site.traces(of: ["Zanzibar"]) == [])
            #expect(try await site.administration.check().faults == [])
        }
    }

    @Test func importedDetailsAreFoundForARequestAndAreErasedAgainIfTheyComeBack() async throws {
        try await Site.litter { site in
            func `import`(_ address: String) async throws {
                try await site.owner.import(
                    "id,lat,lon,status,created_at,cleaned_at,contact\n1,52,5,cleaned,2020-01-01,2020-01-02,\(address)")
            }
            func isFound(_ address: String) async throws -> Bool {
                try await site.owner.browser.postForm("/projects/fields/settings/request", "email=\(address)").text
                    .contains("Download their")
            }
            try await site.patch(#"{"retention":{"details_days":30}}"#)
            try await `import`("Ann@example.org")
            #expect(try await [isFound("ann@example.org"), isFound("n@example.org")] == [true, false])
            let page = try await site.owner.browser.postForm("/projects/fields/settings/request", "email=n@example.org")
            #expect(page.text.contains("It mentions the address"))
            try await sweep(site, afterDays: 0)
            try await `import`("zanzibar@example.org")
            try await sweep(site, afterDays: 0)
            #expect(try await [isFound("ann@example.org"), isFound("zanzibar@example.org")] == [false, false])
            #expect(try await site.owner.allReports().map(\.properties.fields) == [["id": .text("1")]])
        }
    }

    @Test func anOldRejectedCaseLosesItsDetailsThoughItWasImportedToday() async throws {
        try await Site.litter { site in
            try await site.patch(#"{"retention":{"details_days":30,"reports_days":60}}"#)
            try await site.owner.import("id,lat,lon,status,created_at,name\n1,52,5,rejected,2020-01-01,Zanzibar")
            try await sweep(site, afterDays: 0)
            #expect(try await site.owner.allReports().map(\.properties.fields) == [["id": .text("1")]])
        }
    }

    @Test func aReportersDetailsGoOnlyAfterTheirReportHasBeenClosedThatLong() async throws {
        try await Site.litter { site in
            try await site.publish(FormField("phone", isPrivate: true))
            _ = try await site.addWebhook()
            try await site.patch(#"{"retention":{"details_days":30}}"#)
            let (link, closed) = try await site.reportAsResident(["fields.phone": "Zanzibar 1"], photo: photo())
            _ = try await site.sendForm(["update": "\(Report.ID())", "text": "Ring Zanzibar"], to: "\(link)/add")
            try await site.owner.call("PATCH", closed.path, #"{"fields":{"phone":"Zanzibar 2"},"status":"cleaned"}"#)
            try await site.store.write { db, _ in
                try db.run(
                    "INSERT INTO followers (report_key, user_id, email, language, asked_at) SELECT report_key, user_id, 'Zanzibar@example.org', 'en', 0 FROM follow_links"
                )
            }
            let (open, duplicate) = try await (site.reportAsResident(), site.reportAsResident())
            try await site.owner.call(
                "POST", "\(open.report.path)/duplicates", #"{"reports":["\#(duplicate.report.id)"]}"#)

            try await sweep(site, afterDays: 29)
            #expect(try await site.server.stranger.get(link).status == 200)
            try await sweep(site, afterDays: 31)

            for (path, status) in [(link, 410), (open.link, 200), (duplicate.link, 200)] {
                #expect(try await site.server.stranger.get(path).status == status)
            }
            let rest = try await site.owner.refetch(closed)
            #expect(rest.author == nil && rest.properties.description == "Bags" && rest.photos.count == 1)
            #expect(try await site.traces(of: ["Zanzibar"]) == [])
            #expect(try await site.administration.check().faults == [])
        }
    }
}
