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
            #expect(
                try await site.owner.call("PUT", "\(project)/jobs/\(SiteJob.ID())", #"{"number":"1"}"#).text.contains(
                    "former number of the job “9”"))
            try await site.owner.call("PATCH", job, #"{"forgets_former_numbers":true}"#)
            let next = try await site.owner.addJob("1")
            try await site.owner.approve(
                site.owner.refetch(kept), site.owner.submit(inJob: "1") { $0.title = "A&B Quixote" })
            let page = try await site.server.stranger.get(gallery.path).text
            #expect(page.contains("roof") && !page.contains("Quixote"))
            #expect(try await site.owner.call("POST", "\(job)/merger", #"{"into":"\#(next.id)"}"#).status == 409)
        }
    }

    @Test func aProposedHeadingFollowsItsJob() async throws {
        try await Site.with(preset: "site") { site in
            let job = try await site.owner.addJob("1") { $0.name = "School" }
            for name in ["1 School", "Our new school"] {
                _ = try await site.owner.addGallery("field.job_number=1") { $0.name = name }
            }
            try await site.owner.call("PATCH", job.path, #"{"number":"2","name":"Gym"}"#)
            let galleries = try await site.owner.items(ClientGallery.self, at: "\(project)/galleries")
            #expect(galleries.map(\.name) == ["Our new school", "2 Gym"])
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

    @Test(arguments: ["removed", "demoted", "deactivated", "deleted"])
    func aLinkIsPausedWhenItsMakerGoes(way: String) async throws {
        try await Site.with(preset: "site") { site in
            let manager = try await site.addMember(.reviewer, named: "manager")
            let admin = try await site.server.addUser("admin", isAdmin: true)
            let (resumed, replaced) = try await (manager.addGallery(""), manager.addGallery(""))
            func status(_ gallery: ClientGallery) async throws -> Int {
                try await site.server.stranger.get(gallery.path).status
            }
            func edit(_ gallery: ClientGallery, _ body: String) async throws -> ClientGallery {
                try await site.owner.call("PATCH", "\(project)/galleries/\(gallery.id)", body).decoded()
            }
            #expect(try await status(resumed) == 200)
            switch way {
            case "removed": try await site.owner.call("DELETE", "\(project)/members/manager")
            case "demoted": try await site.owner.call("PUT", "\(project)/members/manager", #"{"role":"viewer"}"#)
            case "deactivated": try await admin.call("PATCH", "\(api)/users/manager", #"{"is_deactivated":true}"#)
            default: try await admin.call("POST", "\(api)/users/manager/erasure", "{}")
            }
            #expect(try await [status(resumed), status(replaced)] == [410, 410])
            #expect(
                try await site.owner.browser.get("/projects/fields/jobs").text.contains("cannot open 2 gallery links"))
            #expect(try await edit(resumed, #"{"name":"Other"}"#).linkState == .paused)

            #expect(try await edit(resumed, #"{"resumes_link":true}"#).linkState == .working)
            let new = try await edit(replaced, #"{"replaces_link":true}"#)
            #expect(try await [status(resumed), status(replaced), status(new)] == [200, 410, 200])
        }
    }

    @Test func anArchiveHoldsAGalleryWithoutItsLink() async throws {
        try await Site.with(preset: "site") { old in
            try await old.owner.approve(old.owner.submit(inJob: "1") { $0.title = "Roof" })
            let gallery = try await old.owner.addGallery("field.job_number=1") { $0.fields = ["category"] }
            let archive = try await old.owner.get("\(project)/export?format=archive").body
            try await Site.with(preset: "site") { new in
                _ = try await new.owner.addJob("other")
                let admin = try await new.server.addUser("admin", isAdmin: true)
                _ = try await admin.send("POST", "\(api)/archives?slug=moved", body: archive)
                let path = "\(api)/projects/moved/galleries"
                let arrived = try #require(try await admin.items(ClientGallery.self, at: path).first)
                #expect(arrived.linkState == .missing && arrived.job == gallery.job && arrived.fields == ["category"])
                #expect(try await new.server.stranger.get(gallery.path).status == 410)
                let linked: ClientGallery = try await admin.call(
                    "PATCH", "\(path)/\(gallery.id)", #"{"replaces_link":true}"#
                ).decoded()
                #expect(try await new.server.stranger.get(linked.path).text.contains("Roof"))
            }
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
