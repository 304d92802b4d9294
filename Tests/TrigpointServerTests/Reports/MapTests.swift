import Database
import Foundation
import TestRandom
import TestServer
import Testing
import TrigpointAPI

@testable import TrigpointServer
@testable import TrigpointServices
@testable import TrigpointStore

struct MapTests {
    @Test(arguments: [nil, 100]) func countsEqualARecountAfterRandomChanges(rounding: Int?) async throws {
        try await Site.litter { site in
            var random = SeededRandom(seed: 5)
            try await site.owner.import(random.reportsFile(count: 300))
            try await site.edit(ProjectEdit(community: CommunityEdit(roundingM: .set(rounding))))
            try await site.owner.import(random.reportsFile(count: 500))
            let (author, reports) = (try await site.joinAnonymously(), try await site.owner.allReports())
            let own = try await author.publish(at: 42.2001, 20.7001)
            for report in [own] + (0..<120).map({ _ in random.pick(reports) }) {
                let centre = try random.mapView().box.centre
                let (method, path, body): (String, String, String?) = random.pick(
                    [
                        ("PATCH", "", #"{"status":"\#(random.pick(["open", "cleaned", "rejected"]))"}"#),
                        ("PATCH", "", #"{"latitude":\#(centre.latitude),"longitude":\#(centre.longitude)}"#),
                        ("DELETE", "", nil), ("POST", "/restore", nil), ("POST", "/ruling", #"{"action":"remove"}"#),
                    ].suffix(report == own ? 1 : 5).map(\.self))
                #expect([200, 204, 409].contains(try await site.owner.call(method, report.path + path, body).status))
            }

            for client in [site.owner, site.server.stranger, author] {
                let all = try await client.allReports()
                for _ in 0..<12 {
                    let ((box, zoom), status) = (try random.mapView(), random.pick(["", "open"]))
                    // Authors see their exact position, but their queries match on the rounded one.
                    let shown = { (report: Report) in
                        report.id == own.id && client.token == author.token
                            ? report.position.map { rounding.map($0.rounded) ?? $0 } : report.position
                    }
                    let inside = all.filter {
                        shown($0).map(box.contains) == true && (status.isEmpty || $0.status == status)
                    }
                    let query = "bbox=\(box)&zoom=\(zoom)&status=\(status)"
                    let clusters = try await client.clusters(query)
                    #expect(clusters.reduce(0) { $0 + $1.count } == inside.count, "\(query)")
                    #expect(Set(clusters.map(\.reportID)).isSubset(of: inside.map(\.id)))
                    #expect(
                        try await client.get("\(project)/heat?\(query)").decoded(as: HeatMap.self).cells.reduce(0) {
                            $0 + Int($1[2])
                        } == inside.count)
                    #expect(try await client.allReports(query, pageSize: 150).map(\.id) == inside.map(\.id), "\(query)")
                }
            }

            let cells = { try await site.store.read { try $0.cellDescriptions() } }
            let kept = try await cells()
            try await site.store.write { db, _ in try db.mapIndex.rebuild(in: db.projects.find("fields", seenBy: nil)) }
            #expect(try await cells() == kept)
        }
    }

    @Test func theWorldMapIsSmallWhateverTheZoomAndTheNumberOfReports() async throws {
        try await Site.litter { site in
            var random = SeededRandom(seed: 1)
            let rows = (0..<2500).map { _ in "\(random.number(in: -80...80)),\(random.number(in: -180...180))" }
            try await site.owner.import((["lat,lon"] + rows).joined(separator: "\n"))
            for zoom in [0, 3, 24] {
                let clusters = try await site.server.stranger.clusters("zoom=\(zoom)")
                #expect(clusters.count <= 220 && clusters.reduce(0) { $0 + $1.count } == 2500)
            }
        }
    }

    @Test func theChangeFeedSyncsDeletionsHidingAndMovesIncrementally() async throws {
        try await Site.litter { site in
            var random = SeededRandom(seed: 2)
            try await site.owner.import(random.reportsFile(count: 150))
            let (reader, reports, box) = (
                site.server.stranger, try await site.owner.allReports(), "20.698,42.198,20.703,42.203"
            )
            var (copy, cursor, fetched, restarts) = ([Report.ID: String](), "", 0, 0)
            func fetch() async throws -> Bool {
                let changes: MapChanges = try await reader.get(
                    "\(project)/changes?bbox=\(box)&limit=7&cursor=\(cursor)"
                ).decoded()
                if changes.startsAfresh { (copy, restarts) = ([:], restarts + 1) }
                for id in changes.gone { copy[id] = nil }
                for report in changes.reports { copy[report.id] = "\(report.status) \(report.latitude)" }
                (cursor, fetched) = (changes.cursor, fetched + changes.reports.count)
                return changes.hasMore
            }
            func catchUp() async throws {
                while try await fetch() {}
                let truth = try await reader.allReports("bbox=\(box)").map {
                    ($0.id, "\($0.status) \($0.position?.latitude ?? 0)")
                }
                #expect(copy == Dictionary(uniqueKeysWithValues: truth))
            }

            // The first changes come while the first pages are still being fetched.
            for round in 0..<60 {
                if round % 4 == 0 { _ = try await fetch() }
                let (method, path, body): (String, String, String?) = random.pick([
                    ("PATCH", "", #"{"status":"cleaned"}"#), ("DELETE", "", nil), ("POST", "/restore", nil),
                    ("POST", "/ruling", #"{"action":"remove"}"#),
                    ("PATCH", "", #"{"latitude":\#(random.number(in: 42.195...42.205)),"longitude":20.7}"#),
                ])
                try await site.owner.call(method, random.pick(reports).path + path, body)
            }
            try await catchUp()
            let before = fetched
            try await site.owner.publish(at: 42.2, 20.7)
            try await site.owner.publish(at: 43, 20.7)
            try await catchUp()
            #expect((fetched - before, restarts) == (1, 1))

            try await site.edit(ProjectEdit(community: CommunityEdit(roundingM: .set(100))))
            try await catchUp()
            #expect(restarts == 2 && !copy.isEmpty)
        }
    }

    @Test func storedReportsAreOnTheMapAfterTheUpgrade() async throws {
        let folder = FileManager.default.temporaryDirectory.appending(path: "trigpoint-\(UUID())")
        defer { try? FileManager.default.removeItem(at: folder) }
        let settings = ProjectSettings(
            requiresTitle: false, requiredFields: [],
            statuses: ["open", "scheduled", "cleaned", "duplicate", "rejected"],
            community: CommunitySettings(roundingM: 100))
        try await DatabasePool(path: DataFolder(path: folder.path).database, migrations: [.first]).write { db in
            try db.run(
                "INSERT INTO projects VALUES (1, \(Project.ID()), 'fields', 'Fields', '', 1, 'UTC', \(json: settings), 0)"
            )
            for number in 1...40 {
                let position = try #require(Coordinate(latitude: 42 + Double(number) / 100, longitude: 20))
                try db.run(
                    """
                    INSERT INTO reports (project_key, id, submission_digest, title, description, status, fields, search_text,
                        local_date, version, created_at, updated_at, deleted_at, latitude, longitude, cell)
                    VALUES (1, \(Report.ID()), '', '', '', \(number % 4 == 0 ? "cleaned" : "open"), '{}', '', '2026-01-01', 1, 0, 5000,
                        \(number == 1 ? 1 : nil), \(position.latitude), \(position.longitude), \(CellGrid.key(of: position)))
                    """)
            }
        }
        try await TestServer.with {
            $0.location = StoreLocation(dataFolder: folder.path)
        } body: { server in
            let store = server.application.store
            #expect(try await server.stranger.clusters("open=true").map(\.count) == [29])
            #expect(
                try await server.stranger.reports("status=cleaned").map(\.cleanedAt?.milliseconds)
                    == Array(repeating: 5000, count: 10))
            #expect(
                try await Set(server.stranger.get(project).decoded(as: Project.self).settings.features) == [
                    .map, .cleanUps, .tasks, .holdForRelease, .hideFaces,
                ])
            let migrated = try await store.read { try $0.cellDescriptions() }
            try await store.write { db, _ in try db.mapIndex.rebuild(in: db.projects.find("fields", seenBy: nil)) }
            #expect(try await store.read { try $0.cellDescriptions() } == migrated)
        }
    }
}

extension Connection {
    fileprivate func cellDescriptions() throws -> [String] {
        try rows(
            """
            SELECT is_rounded || ' ' || level || ' ' || cell || ' ' || status || ' ' || total || ' ' || newest AS summary,
                latitudes + 1e-7 AS latitude_sum, longitudes + 1e-7 AS longitude_sum, west, south, east, north
            FROM map_cells ORDER BY is_rounded, level, cell, status
            """
        ) { row in
            let summary: String = try row["summary"]
            let sums: [Double] = try [row["latitude_sum"], row["longitude_sum"]]
            let bounds: [Double] = try [row["west"], row["south"], row["east"], row["north"]]
            let numbers: [String] =
                sums.map { String(format: " %.5f", $0) } + bounds.map { String(format: " %.9f", $0) }
            return summary + numbers.joined()
        }
    }
}
