import Foundation
import TestServer
import Testing
import TrigpointAPI

@testable import TrigpointServices

struct PublicViewTests {
    /// The parts of a report that become public on release, and the parts that never do.
    private static let (releasable, secret) = (
        ["title", "text", "note", "size", "author", "place", "comment"], ["phone", "stray"]
    )

    @Test func everyEndpointGivesAStrangerOnlyWhatIsPublic() async throws {
        try await Site.litter { site in
            let features = ["feed", "open_joining", "places", "comments", "votes", "leaderboard", "licences"]
            try await site.edit(ProjectEdit(features: Dictionary(uniqueKeysWithValues: features.map { ($0, true) })))
            try await site.publish(
                FormField("kind", .choice, choices: ["furniture"]),
                FormField("size", .choice, choices: ["small"], allowsOtherChoices: true), FormField("note"),
                FormField("phone", isPrivate: true))
            let neighbour = try await site.join("neighbour")
            let (held, released) = try await (marked("held", in: site, neighbour), marked("free", in: site, neighbour))
            #expect(try await site.owner.release(released).decoded(as: ReleaseOutcome.self).released == 1)

            for visitor in [site.server.stranger, neighbour] {
                var everything = ""
                for endpoint in endpoints(to: [held, released]) {
                    let reply = try await (endpoint.hasPrefix("/projects") ? visitor.browser : visitor).get(endpoint)
                    #expect(reply.status == 200, "\(endpoint)")
                    let text = reply.text.lowercased()
                    let leaks =
                        Self.releasable.map { "held" + $0 } + Self.secret.flatMap { ["held" + $0, "free" + $0] }
                    #expect(leaks.filter(text.contains) == [], "\(endpoint)")
                    everything += text
                }
                #expect(Self.releasable.filter { !everything.contains("free" + $0) } == [])

                for word in Self.releasable.prefix(4) {
                    #expect(try await visitor.reports("q=held\(word)") == [])
                    #expect(try await visitor.reports("q=free\(word)").map(\.id) == [released.id])
                }
                for query in [
                    "q=heldphone", "q=freephone", "q=freestray", "field.stray=freestray", "field.size=heldsize",
                    "field.note=heldnote", "author=heldauthor",
                ] {
                    #expect(try await visitor.reports(query) == [], "\(query)")
                    #expect(try await visitor.clusters(query) == [], "\(query)")
                }
                for query in ["author=heldauthor", "place=\(try #require(held.place).id)"] {
                    #expect(try await visitor.feed(query).features == [])
                }
                #expect(try await visitor.get("\(project)/people/heldauthor").status == 404)
                for query in ["q=furn", "field.kind=furniture"] { #expect(try await visitor.reports(query).count == 2) }

                let outline = try await visitor.refetch(held)
                #expect(outline.awaitsRelease == true && outline.position == held.position)
                #expect(outline.fields == ["kind": .text("furniture")] && outline.status == "scheduled")
            }
            let inbox = try await neighbour.inbox().items.map(\.text)
            #expect(inbox.contains("owner marked a report as scheduled.") && !inbox.joined().contains("held"))

            let viewer = try await site.addMember(.viewer)
            #expect(try await viewer.refetch(held).title == "heldtitle")
            #expect(try await Set(viewer.refetch(held).fields.keys) == ["kind", "size", "note"])
            #expect(try await site.owner.refetch(held).fields.count == 5)
        }
    }

    @Test func aValueIsPublicOnlyWhileTheFormHasItsField() async throws {
        try await Site.nearby { site in
            try await site.publish(FormField("note"), FormField("spot", .position))
            let author = try await site.join("ada")
            let report = try await author.publish { $0.fields = ["note": .text("a"), "email": .text("b")] }
            let stranger = site.server.stranger
            #expect(try await stranger.refetch(report).fields == ["note": .text("a")])

            try await site.publish(FormField("email"), FormField("spot"))
            #expect(try await stranger.refetch(report).fields == ["email": .text("b")])
            #expect(try await author.refetch(report).fields.count == 3)
            #expect(try await author.get(project).decoded(as: Project.self).privateFields == ["note", "spot"])
        }
    }

    @Test(arguments: ["nearby", "campaign"]) func feedsRoundPositionsAndStillNameThePlace(preset: String) async throws {
        try await Site.with(preset: preset) { site in
            let (author, cafe) = try await (site.join("ada"), site.owner.addPlace("Café"))
            #expect(try await author.addPlace("Café").id == cafe.id)
            let post = try await author.publish { $0.place = cafe.id }
            let seen = try await site.server.stranger.refetch(post)
            #expect(seen.position == post.position?.rounded(toMetres: 500) && seen.position != post.position)
            #expect(seen.place?.name == "Café")
        }
    }

    /// Creates a report that the neighbour follows. Each of its parts is `mark` followed by the part's name.
    private func marked(_ mark: String, in site: Site, _ neighbour: TestClient) async throws -> Report {
        let author = try await site.join(mark + "author")
        let place = try await author.addPlace(mark + "place")
        try await neighbour.call("PUT", "\(project)/places/\(place.id)/follow")
        let report = try await author.publish(mark + "title") { draft in
            (draft.description, draft.place, draft.licence) = (mark + "text", place.id, .attribution)
            draft.fields = ["kind": .text("furniture")]
            for key in ["size", "note"] + Self.secret { draft.fields?[key] = .text(mark + key) }
        }
        try await author.comment(mark + "comment", on: report)
        try await neighbour.vote(1, on: report)
        try await neighbour.call("PUT", "\(report.path)/sighting")
        return try await site.owner.set(status: "scheduled", of: report)
    }

    private func endpoints(to reports: [Report]) -> [String] {
        let lists = [
            "reports", "feed", "feed?order=newest", "clusters", "changes", "places", "leaderboard",
            "similar?latitude=52.37&longitude=4.89",
        ]
        let exports = ["csv", "geojson", "kml", "gpx"].map { "export?format=\($0)" }
        let pages =
            [
                "", "?view=table", "/timeline", "/gallery", "/feed.atom", "/embed", "/places", "/leaderboard", "/press",
                "/compare?reports=\(reports[0].id),\(reports[1].id)",
            ] + ["size", "note", "phone", "stray"].map { "/suggestions?for=\($0)" }
        let single = reports.flatMap { report in
            [
                report.path, "\(report.path)/comments", "/projects/fields/reports/\(report.id)",
                "/ogc/collections/fields/items/\(report.id)", "/open311/fields/v2/requests/\(report.id).json",
            ]
        }
        let protocols = [
            "/ogc/collections/fields/items", "/open311/fields/v2/requests.json",
            "/open311/fields/v2/servicerequestupdates.json",
        ]
        return (lists + exports).map { "\(project)/\($0)" } + pages.map { "/projects/fields\($0)" } + single + protocols
    }
}
