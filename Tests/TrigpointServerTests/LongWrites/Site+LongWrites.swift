import Database
import TestServer
import Testing
import TrigpointAPI

@testable import TrigpointOperations
@testable import TrigpointServices
@testable import TrigpointStore

extension Site {
    /// Runs `body` against a server whose long writes stop after their first step, until the test moves them on.
    static func stepwise(_ preset: String, _ body: (Site) async throws -> Void) async throws {
        try await with(
            preset: preset,
            { $0.longWritePace = .init(batch: .zero, firstBatch: .zero, patience: .zero, pollInterval: .hours(1)) },
            body: body)
    }

    /// Runs the newest long write until it has done at least `count` items. It must not end by then.
    func advanceLongWrite(toDo count: Int) async throws {
        let id = try #require(await store.read { try $0.longWrites.ids(where: "TRUE").last })
        while true {
            let outcome = try await services.longWrites.advance(id)
            try #require(!outcome.isFinished)
            if outcome.done ?? 0 >= count { return }
        }
    }

    /// Finishes every long write, newest first, with two runners at once. Then checks the store.
    func finishLongWrites() async throws {
        let (store, runner) = (store, services.longWrites)
        while let id = try await store.read({ try $0.longWrites.ids(where: "TRUE").last }) {
            _ = try await concurrently(2) { try await runner.finish(id) }
        }
        #expect(try await count("projects WHERE pending IS NOT NULL") == 0)
        try await expectNoFaults()
    }

    func expectNoFaults() async throws { #expect(try await administration.check().faults == []) }

    /// Returns the rows of the map's index, apart from the sums, whose last digits depend on the order of adding.
    func mapCells(afterRebuilding: Bool = false) async throws -> [String] {
        if afterRebuilding { try await administration.rebuildCounts() }
        return try await store.read { db in
            try db.values(
                """
                SELECT is_rounded || ' ' || level || ' ' || cell || ' ' || status || ' ' || total || ' ' || newest
                    || ' ' || west || ' ' || south || ' ' || east || ' ' || north
                FROM map_cells ORDER BY 1
                """)
        }
    }

    /// Imports 200 reports near Amsterdam, titled by their number. Every tenth has no position, and some share one.
    func importReports(statuses: [String]) async throws {
        let rows = (0..<200).map { row in
            let position = "\(52.3 + Double(row * 37 % 150) / 4000),\(4.8 + Double(row % 50) / 2000)"
            return "\(row),\(row),\(position),\(statuses[row % statuses.count]),\(1_700_000_000 + row * 7919 % 101)"
        }
        let outcome = try await owner.import((["id,title,lat,lon,status,time"] + rows).joined(separator: "\n"))
        try #require(outcome.added == 200)
        // An import refuses a row with no position.
        try await store.write { [towns = services.towns] db, now in
            let access = try #require(try db.projects.systemAccessToAll(where: "slug = 'fields'").first)
            for report in try db.reports.records(where: "title LIKE '%9'") {
                var content = report.content
                (content.position, content.positionSource) = (nil, nil)
                try db.reportWriter.update(report.key, [.content(content, towns: towns)], in: access, at: now)
            }
        }
    }
}

extension TestClient {
    func runningChanges() async throws -> [RunningChange] {
        try await items(RunningChange.self, at: "\(api)/running-changes")
    }

    func round(toMetres metres: Int?) async throws {
        let edit = #"{"community":{"rounding_m":\#(metres.map(String.init) ?? "null")}}"#
        let _: Project = try await call("PATCH", project, edit).decoded()
    }
}
