import TestRandom
import TestServer
import Testing
import TrigpointAPI

@Suite(.serialized) struct ListingTests {
    @Test func filtersNarrowListsAndMapsAlike() async throws {
        try await Site.with(over: .inProcess) { site in
            let member = try await site.addMember(.contributor)
            try await site.owner.submit(
                ReportDraft(title: "Café", latitude: 47.4, longitude: 8.5, fields: ["state": .text("50% done")]),
                [photo { $0.takenLocal = "2020:05:01 23:59:59" }])
            try await member.submit(
                ReportDraft(title: "Gate", description: "50 metres", latitude: 52, longitude: 5),
                [photo { $0.takenLocal = "2020:05:02 00:00:00" }])
            let expectations = [
                "q=CAFE+zurich": ["Café"], "q=50": ["Gate", "Café"], "q=50%25": ["Café"], "q=cafe+gate": [],
                "author=Contributor": ["Gate"], "author=nobody": [], "to=2020-05-01": ["Café"],
                "from=2020-05-02": ["Gate"],
                "bbox=5,52,6,53": ["Gate"], "located=false": [], "q=&bbox=&from=": ["Gate", "Café"],
            ]
            for (query, titles) in expectations {
                #expect(try await site.owner.reports(query).map(\.title) == titles, "\(query)")
                #expect(try await site.owner.clusters(query).map(\.count).reduce(0, +) == titles.count, "\(query)")
            }
        }
    }

    @Test func pagingHasNoGapsWhenReportsShareAMomentOrComeAndGo() async throws {
        let moment = Timestamp.now
        try await Site.with(over: .inProcess) {
            $0.clock = { moment }
        } body: { site in
            var sent: [Report] = []
            for _ in 0..<9 { sent.append(try await site.owner.submit()) }
            var (pages, cursor) = ([[Report]](), String?.some(""))
            while let next = cursor {
                let page: FeatureCollection<Report> = try await site.owner.get(
                    "\(project)/reports?limit=3&cursor=\(next)"
                ).decoded()
                (pages, cursor) = (pages + [page.features], page.nextCursor)
                try await site.owner.submit()
                try await site.owner.call("DELETE", #require(page.features.last).path)
            }
            #expect(pages.count == 3 && Array(pages.joined()) == sent.reversed())
        }
    }

    @Test func boxesAndClustersAreExact() async throws {
        try await Site.with(over: .inProcess) { site in
            var (random, points) = (SeededRandom(seed: 1), [Coordinate]())
            for _ in 0..<40 {
                let draft = ReportDraft(
                    latitude: random.numberOrEnd(in: -90...90), longitude: random.numberOrEnd(in: -180...180))
                points.append(try #require(await site.owner.submit(draft).position))
            }
            for _ in 0..<60 {
                // The edges of the box pass exactly through reports.
                let (first, second) = (random.pick(points), random.pick(points))
                let (south, north) = (min(first.latitude, second.latitude), max(first.latitude, second.latitude))
                let box = try #require(
                    BoundingBox(west: first.longitude, south: south, east: second.longitude, north: north))
                let inside = points.filter(box.contains)
                #expect(try await site.owner.reports("bbox=\(box)").compactMap(\.position) == inside.reversed())
                let clusters = try await site.owner.clusters("bbox=\(box)&zoom=\(random.integer(in: 0...24))")
                #expect(clusters.map(\.count).reduce(0, +) == inside.count)
            }
        }
    }
}
