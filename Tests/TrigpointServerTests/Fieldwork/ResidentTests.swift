import Cryptography
import TestServer
import Testing
import TrigpointAPI

@testable import TrigpointServices
@testable import TrigpointStore

struct ResidentTests {
    @Test func anAnonymousReporterGetsAReceiptAndATokenThatCanDeleteTheReport() async throws {
        try await Site.litter { site in
            let (stranger, picture) = (site.server.stranger, try photo(1))
            let draft = ReportDraft(id: Report.ID(), latitude: 42.2, longitude: 20.7, fields: ["size": .text("LARGE")])
            let replies = try await concurrently(3) { try await stranger.post(draft, [picture]) }
            #expect(replies.map(\.status).sorted() == [200, 200, 201])
            let report: Report = try replies[0].decoded()
            #expect(
                report.photos[0].sha256 == SHA256Digest(of: picture).description
                    && report.fields["size"] == .text("large"))
            #expect(try await stranger.post(draft, [photo(2)]).outcome == "409 report_id_reused")
            #expect(try await site.count("users WHERE is_anonymous = 1") == 1)

            let seen = try await stranger.refetch(report)
            #expect(seen.author == nil && seen.photos[0].sha256 == nil)
            let name = try #require(await site.owner.refetch(report).author?.name.replacing(" ", with: "%20"))
            #expect(
                try await [stranger.reports("author=\(name)").count, site.owner.reports("author=\(name)").count] == [
                    0, 1,
                ])
            #expect(try await site.joinAnonymously().call("DELETE", report.path).status == 403)
            #expect(
                try await stranger.using(token: replies[1]["Trigpoint-Token"]).call("DELETE", report.path).status == 204
            )
            #expect(try await stranger.clusters().isEmpty)
        }
    }

    @Test func onlyReviewersCanTellWhichAnonymousReportsShareAnAuthor() async throws {
        try await Site.litter { site in
            let (resident, neighbour, crew) = try await (
                site.joinAnonymously(), site.joinAnonymously(), site.addMember(.contributor)
            )
            let report = try await resident.publish()
            try await neighbour.call("PUT", "\(report.path)/sighting")
            let events = "\(project)/events?report=\(report.id)"
            let actors = try await site.owner.get(events).decoded(as: Page<Event>.self).items.compactMap(\.actor)
            #expect(actors.count == 2)
            for path in [report.path, events, "/projects/fields/reports/\(report.id)"] {
                let reply = try await crew.get(path)
                let marks = actors.flatMap { [$0.name, $0.id.description] }
                #expect(reply.status == 200 && !marks.contains(where: reply.text.contains), "\(path)")
            }
        }
    }

    @Test func anonymityCanBeSwitchedOffLimitedAndBlocked() async throws {
        try await Site.litter { site in
            let resident = try await site.joinAnonymously()
            let report = try await resident.publish()
            try await site.edit(ProjectEdit(features: ["comments": true]))
            #expect(try await resident.comment("Hi", on: report).status == 403)
            #expect(
                try await resident.call("POST", "\(api)/projects", #"{"slug":"own","preset":"litter"}"#).status == 403)

            try await site.store.write { db, _ in try db.run("UPDATE rate_limits SET attempts = 120") }
            #expect(try await site.server.stranger.post(nil, [photo()]).status == 429)
            try await site.store.write { db, _ in try db.run("DELETE FROM rate_limits") }
            let name = try #require(report.author?.name)
            _ = try await site.owner.send(API.block, Argument(.project, "fields"), Argument(.user, name))
            #expect(try await resident.post(nil, [photo()]).outcome == "403 blocked")

            let other = try await site.joinAnonymously()
            try await site.edit(ProjectEdit(features: ["anonymous_reports": false, "open_joining": true]))
            #expect(
                try await [site.server.stranger.post(nil, [photo()]).status, other.post(nil, [photo()]).status] == [
                    401, 403,
                ])
        }
    }

    @Test func aSightingCountsOnceAndItsSenderIsNotifiedOfTheCleanUp() async throws {
        try await Site.litter { site in
            let (author, neighbour) = try await (site.joinAnonymously(), site.joinAnonymously())
            let metre = 1 / Earth.metresPerDegreeOfLatitude
            let (far, near) = try await (
                author.publish(at: 42 + 29 * metre, 20), author.publish(at: 42 + 5 * metre, 20)
            )
            try await author.publish(at: 42 - 31 * metre, 20)
            try await site.owner.set(status: "cleaned", of: author.publish(at: 42, 20))
            let similar: Page<MapReport> = try await neighbour.get("\(project)/similar?latitude=42&longitude=20")
                .decoded()
            #expect(similar.items.map(\.id) == [near.id, far.id])

            for client in [neighbour, neighbour, author] {
                #expect(try await client.call("PUT", "\(near.path)/sighting").decoded(as: Report.self).sightings == 1)
            }
            try await site.owner.release(near)
            try await site.owner.set(status: "cleaned", of: near)
            #expect(try await neighbour.inbox().items.map(\.text) == ["owner marked “Gate” as cleaned."])
            #expect(try await neighbour.call("PUT", "\(near.path)/sighting").outcome == "409 edit_conflict")
        }
    }
}
