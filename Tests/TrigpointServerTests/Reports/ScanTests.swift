import Database
import Foundation
import TestRandom
import TestServer
import Testing
import TrigpointAPI
import TrigpointCommon

@testable import TrigpointServices
@testable import TrigpointStore

/// Scans of cached blocks must find exactly what the same filter finds as SQL.
struct ScanTests {
    enum Setting: CaseIterable { case open, rounded, ownReportsOnly, tinyCache }

    @Test(arguments: Setting.allCases) func scansEqualSQLWhileReportsChange(setting: Setting) async throws {
        try await Site.with(over: .inProcess, preset: "litter") { site in
            var random = SeededRandom(seed: 20)
            let clients = try await site.fill(for: setting, using: &random)
            let limit = setting == .tinyCache ? 30_000 : 1 << 30
            let cache = BlockCache(byteLimit: limit, blockSize: 8)
            var (reports, found) = (try await site.owner.allReports(), 0)

            for round in 0..<90 {
                let (method, path, body) = try random.change()
                try await site.owner.call(method, random.pick(reports).path + path, body)
                if round % 15 == 0 { reports.append(try await clients[1].publish(at: 42.2001, 20.7001)) }

                let (filter, caller) = (try random.filter(), try await site.caller(clients[round % clients.count]))
                found += try await site.store.read { db in
                    try expectSameAnswers(for: filter, in: db.projects.find("fields", for: caller), cache, db)
                }
                #expect(cache.byteCount <= limit + 10_000)
            }
            #expect(found > 500)
        }
    }

    @Test func aReaderWithAnOlderSnapshotNeitherGetsNorLeavesNewerReports() async throws {
        try await Site.with(over: .inProcess, preset: "litter") { site in
            var random = SeededRandom(seed: 1)
            try await site.owner.import(random.reportsFile(count: 40))
            let (cache, report) = (BlockCache(byteLimit: .max, blockSize: 8), try await site.owner.allReports()[0])
            let count: @Sendable (Connection) throws -> Int = { db in
                try Search(ReportFilter(), in: db.projects.find("fields", seenBy: nil), db).scan(cache).count()
            }
            let (started, start) = AsyncStream.makeStream(of: Void.self)
            let resume = DispatchSemaphore(value: 0)
            async let older = site.store.read { db in
                let before = try count(db)
                start.finish()
                resume.wait()
                return [before, try count(db)]
            }
            for await _ in started {}
            try await site.owner.call("DELETE", report.path)
            #expect(try await site.store.read(count) == 39)
            resume.signal()
            #expect(try await older == [40, 40])
            #expect(try await site.store.read(count) == 39)
        }
    }

    @Test func theCacheForgetsDeletedRowsWhoseKeysAreUsedAgain() async throws {
        try await Site.with(over: .inProcess, preset: "litter") { site in
            try await site.owner.import("lat,lon\n1,1\n2,2")
            #expect(try await site.owner.clusters("located=true").map(\.count) == [2])
            try await site.store.write { db, _ in try db.reportWriter.delete(db.values("SELECT key FROM reports")) }
            try await site.owner.import("lat,lon\n3,3\n4,4")
            let clusters = try await site.owner.clusters("located=true")
            #expect(clusters.map(\.bbox) == [[3, 3, 4, 4]])
            #expect(try await Set(site.owner.allReports().map(\.id)).isSuperset(of: clusters.map(\.reportID)))
        }
    }

    @Test func numbersAndTextsAreFoundInTheirOrder() {
        var random = SeededRandom(seed: 3)
        let numbers =
            [0, -0.0, 1e300, -1e300, .leastNonzeroMagnitude]
            + (0..<200).map { _ in Double(random.integer(in: -20...20)) / 4 }
        let texts = ["", "a", "a b", "é", "e\u{301}", "ab", "z"]
        var (numberColumn, textColumn) = (SortedValues.Builder(), SortedValues.Builder())
        for (row, number) in zip(Int32(0)..., numbers) { numberColumn.add(.real(number), row: row) }
        for (row, text) in zip(Int32(0)..., texts) { textColumn.add(.text(text), row: row) }

        let sorted = numberColumn.sorted()
        for _ in 0..<200 {
            let (least, most) = (random.pick(numbers), random.pick(numbers))
            let wanted = numbers.indices.filter { least <= numbers[$0] && numbers[$0] <= most }
            #expect(sorted.rows(from: .real(least), to: .real(most)).map(Int.init).sorted() == wanted)
        }
        for (row, text) in zip(Int32(0)..., texts) {
            #expect(textColumn.sorted().rows(from: .text(text), to: .text(text)) == [row])
        }
    }

    @Test(arguments: ["Europe/London", "America/Santiago", "Pacific/Apia", "Asia/Kathmandu"])
    func localDaysFollowTheClocksChanges(name: String) throws {
        let zone = try #require(TimeZone(identifier: name))
        var days = LocalDays(in: zone)
        for hour in stride(from: Int64(359_400), to: 377_000, by: 1) {
            let moment = Timestamp(milliseconds: hour * 3_600_000 - 1)
            let start = Timestamp(milliseconds: days.day(of: moment.milliseconds) * LocalDays.length)
            #expect(LocalTime(start, at: .utc).date == zone.localTime(at: moment).date)
        }
    }
}

/// Compares the count, both orders of the list and the map with SQL's, and returns how many reports match.
private func expectSameAnswers(
    for filter: ReportFilter, in access: ProjectAccess, _ cache: BlockCache, _ db: Connection
) throws -> Int {
    let (search, comment) = (
        try Search(filter, in: access, db), Comment(rawValue: "\(filter), \(access.role as Role?)")
    )
    let condition = try db.search.condition(for: filter, in: access)
    let count = try db.count("SELECT 1 FROM reports WHERE \(condition)", upTo: .max)
    #expect(try search.scan(cache).count() == count, comment)

    for order in [ReportOrder.newestFirst, .asTaken] {
        var cursor: String?
        for _ in 0..<3 {
            let page = try PageRequest(limit: 4, cursor: cursor)
            let wanted = try db.reports.listedKeys(where: condition, in: access, page, order: order).map(\.key)
            let scanned = try search.findByScan(page, order: order, cache)
            #expect(scanned.map(\.key) == wanted, comment)
            #expect(try search.find(page, order: order, cache).map(\.key) == wanted, comment)
            cursor = page.trimToPage(scanned, cursor: \.cursor).nextCursor
        }
    }

    let grid = Cluster.grid(for: filter.bbox ?? .world, zoom: 16)
    let cells: [Int] = try db.values(
        """
        SELECT COUNT(*) FROM (SELECT \(access.positions.cell) / \(grid.keysPerCell) AS shown FROM reports
            WHERE \(condition) AND cell IS NOT NULL) AS found GROUP BY shown
        """)
    #expect(try MapAggregator.sums(matching: search, on: grid, cache).map(\.count).sorted() == cells.sorted(), comment)
    return count
}

extension Site {
    /// Imports reports, some without a position, a date or a release, and returns a client for each role.
    fileprivate func fill(for setting: ScanTests.Setting, using random: inout SeededRandom) async throws -> [TestClient]
    {
        try await publish(fields: [
            FormField("kind", .choice, choices: ["litter", "furniture"], allowsOtherChoices: true),
            FormField("bags", .number), FormField("seen", .date),
        ])
        let rows = random.reportsFile(count: 240).split(separator: "\n").dropFirst().map { row in
            var cells = row.split(separator: ",").map(String.init)
            if random.integer(in: 0...15) == 0 { (cells[1], cells[2]) = ("", "") }
            cells[4] = random.integer(in: 0...15) == 0 ? "" : "\(1_700_000_000 + random.integer(in: 0...40) * 20_000)"
            cells += [
                random.pick(["Old sofa", "Bags near Café Möwe", "100% rubble"]),
                random.pick(["litter", "furniture", "tyre"]),
                "\(random.integer(in: -3...9))", "2024-01-0\(random.integer(in: 1...9))",
                random.pick(["secret sofa", ""]),
            ]
            return cells.joined(separator: ",")
        }
        try await owner.import((["id,lat,lon,status,time,title,kind,bags,seen,memo"] + rows).joined(separator: "\n"))
        let clients = [owner, try await addMember(.contributor), try await addMember(.viewer)]
        try await store.write { db, _ in
            try db.run(
                "UPDATE reports SET author_id = (SELECT id FROM users WHERE name = 'contributor') WHERE key % 3 = 0")
            try db.run("UPDATE reports SET awaits_release = CASE WHEN key % 5 = 0 THEN 1 ELSE 0 END")
            try db.run(
                "UPDATE reports SET taken_local = local_date || 'T0' || (key % 4) || ':00:00' WHERE key % 2 = 0 AND local_date <> ''"
            )
        }
        if setting == .rounded { try await edit(ProjectEdit(community: CommunityEdit(roundingM: .set(300)))) }
        guard setting == .ownReportsOnly else { return clients + [server.stranger, try await joinAnonymously()] }
        try await owner.call("PATCH", project, #"{"is_public":false,"features":{"own_reports_only":true}}"#)
        return clients
    }
}

extension SeededRandom {
    fileprivate mutating func change() throws -> (method: String, path: String, body: String?) {
        let centre = try mapView().box.centre
        return pick([
            ("PATCH", "", #"{"status":"\#(pick(["open", "cleaned", "rejected"]))"}"#),
            ("PATCH", "", #"{"latitude":\#(centre.latitude),"longitude":\#(centre.longitude)}"#),
            ("PATCH", "", #"{"title":"New sofa","fields":{"kind":"furniture","bags":4}}"#),
            ("DELETE", "", nil), ("POST", "/restore", nil), ("POST", "/ruling", #"{"action":"remove"}"#),
        ])
    }

    fileprivate mutating func filter() throws -> ReportFilter {
        var filter = ReportFilter(bbox: integer(in: 0...2) == 0 ? nil : try mapView().box)
        let moment = Timestamp(milliseconds: 1000 * Int64(1_700_000_000 + integer(in: 0...40) * 20_000))
        for _ in 0..<integer(in: 0...2) {
            switch integer(in: 0...12) {
            case 0: filter.status = pick(["open", "cleaned", "unknown"])
            case 1: filter.isOpen = pick([true, false])
            case 2: filter.from = LocalTime(moment, at: .utc).date
            case 3: filter.to = LocalTime(moment, at: .utc).date
            case 4: filter.createdFrom = moment
            case 5: filter.createdTo = moment
            case 6: filter.author = pick(["contributor", "nobody"])
            case 7: filter.located = pick([true, false])
            case 8: filter.fields["kind"] = FieldFilter(value: pick(["litter", "Tyre"]))
            case 9: filter.fields["bags"] = pick([FieldFilter(minimum: "-2", maximum: "4"), FieldFilter(value: "0")])
            case 10: filter.fields[pick(["seen", "id"])] = FieldFilter(minimum: "2024-01-04")
            default: filter.search = pick(["sofa", "of", "mowe bags", "0%", "furn", "secret", "prizren"])
            }
        }
        return filter
    }
}
