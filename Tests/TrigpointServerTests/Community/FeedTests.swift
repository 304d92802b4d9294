import Database
import Foundation
import TestRandom
import TestServer
import Testing
import TrigpointAPI

@testable import TrigpointCommon
@testable import TrigpointServices
@testable import TrigpointStore

struct FeedTests {
    private struct Post: Sendable {
        let id = Report.ID()
        let position: Coordinate?
        let time: Timestamp
        let votes, views: Int

        func score(from reader: Coordinate?) -> Double {
            Ranking.baseScore(postedAt: time, netVotes: votes, views: views)
                - (reader.map {
                    Ranking.penalty(distance: position?.rounded(toMetres: Preset.roundingM).distance(to: $0))
                } ?? 0)
        }
    }

    private static let centres = [(52.37, 4.89), (-17.0, 180.0), (89.99, 30.0), (-90.0, 0.0)]

    @Test func theFeedEqualsABruteForceRanking() async throws {
        try await Site.nearby { site in
            var random = SeededRandom(seed: 6)
            func point() -> Coordinate? {
                let ((latitude, longitude), spread) = (random.pick(Self.centres), random.pick([0.002, 0.05, 3, 170]))
                return Coordinate(
                    latitude: min(max(latitude + random.number(in: -spread...spread), -90), 90),
                    longitude: longitude + random.number(in: -spread...spread))
            }
            let posts = (0..<600).map { index in
                Post(
                    position: index % 50 == 0 ? nil : point(), time: .now + .minutes(-random.integer(in: 0...30_000)),
                    votes: random.pick([0, 0, 0, 1, -3, 40]), views: random.pick([0, 9, 5000]))
            }
            try await insert(posts, in: site)

            for (round, reader) in ([nil] + (0..<24).map { _ in point() }).enumerated() {
                let expected = posts.enumerated().map { ($1.id, ($1.score(from: reader), $0)) }.sorted { $0.1 > $1.1 }
                    .map(\.0)
                let query = reader.map { "latitude=\($0.latitude)&longitude=\($0.longitude)" } ?? ""
                #expect(try await site.server.stranger.feed(query).features.map(\.id) == Array(expected.prefix(20)))
                guard round < 4 else { continue }
                #expect(try await scroll(site.server.stranger, "\(query)&limit=97") {} == expected)
            }
        }
    }

    @Test func scrollingNeitherRepeatsNorSkipsWhileOthersPostAndVote() async throws {
        try await Site.nearby { site in
            var posts: [Report] = []
            for index in 0..<9 { posts.append(try await site.owner.publish(at: 52.37 + Double(index) / 2000, 4.89)) }
            let voter = try await site.join("voter")
            for order in ["ranked", "newest"] {
                let query = "latitude=52.37&longitude=4.89&order=\(order)"
                let before = try await voter.feed(query).features.map(\.id)
                var direction = 1
                let seen = try await scroll(voter, "\(query)&limit=2") {
                    try await site.owner.publish(at: 53, 5)
                    try await voter.vote(direction, on: posts[7])
                    try await voter.vote(-direction, on: posts[0])
                    direction = -direction
                }
                #expect(seen == before)
            }
            #expect(try await voter.get("\(project)/feed?cursor=1_2").outcome == "422 invalid_field cursor")
            #expect(
                try await voter.get("\(project)/feed?latitude=nan&longitude=0").outcome == "422 invalid_field latitude")
        }
    }

    @Test func aCampaignStartsNewestFirstAndKeepsItsDates() async throws {
        try await Site.with(preset: "campaign") { site in
            let entrant = try await site.join("entrant")
            let (near, far) = try await (
                entrant.publish("Near") { $0.licence = .attribution }, entrant.publish("Far", at: -18, 178)
            )
            try await site.owner.vote(1, on: near)
            let feed = try await site.server.stranger.feed("latitude=52.37&longitude=4.89").features
            #expect(feed.map(\.id) == [far.id, near.id] && feed[1].distanceM ?? .infinity < 500)

            let board: Leaderboard = try await entrant.get("\(project)/leaderboard").decoded()
            #expect(board.posts.map(\.id) == [near.id] && board.people.map(\.person.name) == ["entrant"])
            #expect(
                try await entrant.get("/projects/fields/press?town=amsterdam").text.contains(
                    "“Near” by entrant, CC BY 4.0"))
            #expect(try await !entrant.get("/projects/fields/press?town=suva").text.contains("CC BY 4.0"))

            try await site.edit(ProjectEdit(community: CommunityEdit(closesOn: .set(CalendarDate("2020-01-01")))))
            #expect(try await entrant.post(ReportDraft(title: "Late"), [photo()]).outcome == "409 closed")
            try await site.owner.publish("The organiser's own")
        }
    }

    @Test func noPublicEndpointRevealsAnExactPosition() async throws {
        try await Site.nearby { site in
            let form = #"{"forms":[{"key":"report","name":"Report","fields":[{"key":"spot","kind":"position"}]}]}"#
            try await site.owner.call("PUT", "\(project)/forms", form)
            let (author, stranger) = (try await site.join("author"), site.server.stranger)
            let early = try await author.publish("Early", at: 52.371234, 4.891234)
            try await site.edit(ProjectEdit(community: CommunityEdit(roundingM: .set(2000))))
            let home = try await author.addPlace("Home", at: 52.371345, 4.891345)
            let late = try await author.publish("Late", at: 52.371345, 4.891345) { $0.place = home.id }
            let rounded = try #require(early.position).rounded(toMetres: 2000)
            #expect(try await author.refetch(early).position == early.position && home.position == rounded)

            let feed = try await stranger.feed("latitude=52.371234&longitude=4.891234").features
            #expect(feed.map(\.id) == [late.id, early.id] && feed.map(\.position) == [rounded, rounded])
            #expect(feed[0].distanceM == feed[1].distanceM && feed[0].town == feed[1].town)
            let tight = "bbox=4.8912,52.3712,4.8914,52.3714"
            #expect(try await stranger.reports(tight).isEmpty)
            #expect(try await site.owner.reports(tight).count == 2)
            #expect(try await stranger.clusters("\(tight)&zoom=22").isEmpty)
            #expect(try await stranger.clusters("zoom=22").map(\.count) == [2])
            #expect(try await stranger.reports("q=52.3712").isEmpty)
            let pages = ["feed.atom", "gallery", "reports/\(early.id)", "places/\(home.id)"].map {
                "/projects/fields/\($0)"
            }
            for path in pages + [early.path, late.path, "\(project)/clusters", "\(project)/places"] {
                let reply = try await stranger.get(path)
                #expect(reply.status == 200 && !reply.text.contains(/52\.371[23]/), "\(path)")
            }
        }
    }

    @Test func anAtomFeedCanBeNarrowedToAnArea() async throws {
        try await Site.nearby { site in
            try await site.edit(ProjectEdit(features: ["areas": true]))
            let triangle =
                #"{"name":"Ward","geometry":{"type":"Polygon","coordinates":[[[4,52],[5,52],[4,53],[4,52]]]}}"#
            let area: Area = try await site.owner.call("PUT", "\(project)/areas/\(Area.ID())", triangle).decoded()
            try await site.owner.publish("Inside", at: 52.1, 4.1)
            try await site.owner.publish("Beside", at: 52.9, 4.9)
            let feed = try await site.server.stranger.get("/projects/fields/feed.atom?area=\(area.id)").text
            #expect(feed.contains("Inside") && !feed.contains("Beside"))
            let point = try #require(feed.firstMatch(of: /<georss:point>([0-9.]+) ([0-9.]+)</))
            let (latitude, longitude) = (try #require(Double(point.1)), try #require(Double(point.2)))
            // The project rounds public positions to 500 m.
            #expect(abs(latitude - 52.1) < 0.005 && abs(longitude - 4.1) < 0.008)
        }
    }

    private func scroll(_ client: TestClient, _ query: String, between: () async throws -> Void) async throws -> [Report
        .ID]
    {
        var (ids, cursor) = ([Report.ID](), String?.some(""))
        while let next = cursor {
            let page = try await client.feed("\(query)&cursor=\(next)")
            (ids, cursor) = (ids + page.features.map(\.id), page.nextCursor)
            try await between()
        }
        return ids
    }

    /// Inserts the posts without photos, through the same functions that submitting and voting use.
    private func insert(_ posts: [Post], in site: Site) async throws {
        try await site.store.write { db, now in
            let access = try db.projects.find("fields", seenBy: nil)
            for post in posts {
                let key: ReportKey? = try db.value(
                    """
                    INSERT INTO reports (project_key, id, submission_digest, title, description, fields, search_text, status,
                        local_date, version, created_at, updated_at)
                    VALUES (\(access.key), \(post.id), '', '', '', '{}', '', '', '', 1, \(post.time), \(now)) RETURNING key
                    """)
                let draft = ReportDraft(latitude: post.position?.latitude, longitude: post.position?.longitude)
                try db.reportWriter.update(
                    #require(key), [.content(ReportContent(draft), towns: site.services.towns)], in: access, at: now)
                try db.reportWriter.addReactions(
                    toReport: #require(key), up: max(post.votes, 0), down: max(-post.votes, 0), views: post.views,
                    at: now)
            }
        }
    }
}
