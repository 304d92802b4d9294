import Foundation
import TestServer
import Testing
import TrigpointAPI

@testable import TrigpointServices

struct GalleryTests {
    @Test func aGalleryShowsOnlyItsApprovedReportsAndChosenFields() async throws {
        try await Site.with(preset: "site") { site in
            let (crew, client) = (try await site.addMember(.contributor, named: "zanzibar"), site.server.stranger)
            func submit(_ job: String, _ title: String) async throws -> Report {
                try await crew.submit(inJob: job) {
                    ($0.title, $0.description) = (title, "Quixote")
                    $0.fields?.merge(["category": .text("completed"), "vendor_number": .text("Quixote")]) { $1 }
                }
            }
            let (shown, waiting, other) = try await (
                submit("1", "Roof"), submit("1", "Quixote"), submit("2", "Quixote")
            )
            try await site.owner.approve(shown, other)
            let gallery = try await site.owner.addGallery("field.job_number=1") { $0.fields = ["category"] }

            for page in ["", "/before-and-after", "/reports/\(shown.id)", "?q=quixote&field.job_number=2"] {
                let reply = try await client.get(gallery.path + page)
                #expect(
                    reply.status == 200 && reply["X-Robots-Tag"] == "noindex, nofollow"
                        && reply["Referrer-Policy"] == "no-referrer")
                #expect(!reply.text.contains(/Quixote|zanzibar|fields|52\.37/), "\(page)")
            }
            #expect(try await client.get(gallery.path).text.contains(/Roof.*Completed/))
            for hidden in [waiting, other] {
                for page in [
                    "/reports/\(hidden.id)", "?older_than=\(hidden.id)", "/photos/\(hidden.photos[0].id)/preview",
                ] {
                    #expect(try await client.get(gallery.path + page).status == 404)
                }
            }
            for page in ["photos.zip", "photos/\(shown.photos[0].id)/download"] {
                #expect(try await client.get("\(gallery.path)/\(page)").status == 404)
            }

            let picture = "\(gallery.path)/photos/\(shown.photos[0].id)/preview"
            #expect(try await client.get(picture).status == 200)
            try await site.owner.call("DELETE", shown.path)
            #expect(try await client.get(picture).status == 404)
        }
    }

    @Test(arguments: [
        "job_number=1", "field.job_number=", "field.job_number=+", "field.job_number", "status=a&status=b", "q=%zz",
        "limit=1", "from=soon",
    ])
    func aFilterThatWouldBeIgnoredIsRefused(filter: String) async throws {
        try await Site.with(preset: "site") { site in
            let reply = try await site.owner.send(
                API.createGallery, GalleryDraft(name: "A", filter: filter), Argument(.project, "fields"))
            #expect(reply.status == 422)
        }
    }

    @Test func aGalleryStaysWithItsJobWhenTheNumberPassesToAnother() async throws {
        try await Site.with(preset: "site") { site in
            let gallery = try await site.owner.addGallery("field.job_number=1&q=a%26b")
            let job = "\(project)/jobs/\(try #require(gallery.job).id)"
            let kept = try await site.owner.submit(inJob: "1") { $0.title = "A&B roof" }
            try await site.owner.call("PATCH", job, #"{"number":"9"}"#)
            let next = try await site.owner.addJob("1")
            try await site.owner.approve(
                site.owner.refetch(kept), site.owner.submit(inJob: "1") { $0.title = "A&B Quixote" })
            let page = try await site.server.stranger.get(gallery.path).text
            #expect(page.contains("roof") && !page.contains("Quixote"))
            #expect(try await site.owner.call("POST", "\(job)/merger", #"{"into":"\#(next.id)"}"#).status == 409)
        }
    }

    @Test func aLinkEndsAfterItsLastDayOrWhenItIsRevoked() async throws {
        try await Site.with(preset: "site") { site in
            let today = LocalTime(site.store.clock(), at: .utc).date
            let (dated, open) = try await (
                site.owner.addGallery("") { $0.expiresOn = today }, site.owner.addGallery("")
            )
            func statuses() async throws -> [Int] {
                try await [site.server.stranger.get(dated.path).status, site.server.stranger.get(open.path).status]
            }
            #expect(try await statuses() == [200, 200])
            site.server.advanceClock(by: .hours(24))
            #expect(try await statuses() == [410, 200])
            try await site.owner.call("DELETE", "\(project)/galleries/\(open.id)")
            #expect(try await statuses() == [410, 410])
        }
    }

    @Test func aPairNeedsBothOfItsPhotosInTheGallery() async throws {
        try await Site.with(preset: "site") { site in
            let (before, other) = try await (site.owner.submit(inJob: "1"), site.owner.submit(inJob: "2"))
            let after = try await site.owner.submit(inJob: "1") { $0.before = before.photos[0].id }
            let stray = try await site.owner.submit(inJob: "1") { $0.before = other.photos[0].id }
            try await site.owner.approve(before, other, after, stray)
            let page = try await site.server.stranger.get(
                site.owner.addGallery("field.job_number=1").path + "/before-and-after"
            ).text
            #expect(
                [before, after, other, stray].map { page.contains("\($0.photos[0].id)") } == [true, true, false, false])
        }
    }

    @Test func theTimelinePagesWithoutGapsOrRepeats() async throws {
        try await Site.with(preset: "site") { site in
            var reports: [Report] = []
            for _ in 0..<62 { reports.append(try await site.owner.submit(inJob: "1")) }
            for report in reports { try await site.owner.approve(report) }
            var (next, seen) = (try await site.owner.addGallery("field.job_number=1").path as String?, [String]())
            while let path = next {
                let page = try await site.server.stranger.get(path).text
                seen += page.matches(of: /reports\/([0-9a-f-]{36})/).map { String($0.1) }
                next = page.firstMatch(of: /href="([^"]*older_than[^"]*)"/).map { String($0.1) }
            }
            #expect(seen == reports.reversed().map(\.id.description))
        }
    }
}
