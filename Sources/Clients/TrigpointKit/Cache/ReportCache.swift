import Database
import Foundation
import SystemSupport
import TrigpointAPI

/// A copy of the public reports around some places, for a map that works offline. Updating it fetches only what has
/// changed, and drops what has been deleted, hidden or moved away.
///
///     let cache = try await ReportCache(folder: folder, project: "streets")
///     try? await cache.update(view, using: client)
///     let reports = try await cache.reports(in: view)
public final class ReportCache: Sendable {
    /// The error for an update whose area touches more than `maxTiles`.
    public struct AreaTooLarge: Error, CustomStringConvertible {
        public var description: String { "the area is too large to keep a copy of; zoom in" }
    }

    /// The most tiles in one update. A tile is at most 4.9 by 2.4 km, and moving the map fetches only the new ones.
    public static let maxTiles = 64
    private static let grid = CellGrid(level: 13)

    private let project: String
    private let database: DatabasePool

    /// Opens or creates the cache. One folder can hold the caches of several projects of one server.
    public init(folder: URL, project: String) async throws {
        self.project = project
        database = try await onDiskThread {
            try FileSystem.createFolder(folder.path)
            return try DatabasePool(path: folder.path + "/reports.sqlite", migrations: .cache, readers: 1)
        }
    }

    /// Fetches the changes in an area. An interrupted update keeps its progress. If the server no longer has the
    /// project, the whole cache is emptied.
    public func update(_ area: BoundingBox, using client: Client) async throws {
        guard CellGrid(covering: area, inAtMost: Self.maxTiles, noFinerThan: Self.grid.level) == Self.grid else {
            throw AreaTooLarge()
        }
        do {
            for tile in Self.grid.cells(in: area) { while try await fetchPage(of: tile, using: client) {} }
        } catch let problem as Problem where problem.code == .notFound {
            try await removeAll()
            throw problem
        }
    }

    /// The cached reports in an area, newest first. It needs no network.
    public func reports(in area: BoundingBox) async throws -> [MapReport] {
        let longitudes = area.parts.map { "longitude BETWEEN \($0.west) AND \($0.east)" as SQL }
        let found: [MapReport] = try await database.read { [project] db in
            try db.rows(
                """
                SELECT report FROM reports
                WHERE project = \(project) AND latitude BETWEEN \(area.south) AND \(area.north) AND \(.any(longitudes))
                """
            ) { try $0.json("report") }
        }
        return found.sorted { $0.createdAt > $1.createdAt }
    }

    /// The open reports that a new one here may duplicate, nearest first. Confirm that one is still there with
    /// `API.sight`.
    ///
    /// - Parameter roundingM: The project's `community.roundingM`.
    public func openReports(near position: Coordinate, roundingM: Int?) async throws -> [MapReport] {
        let spot = DuplicateSearchArea(as: position, roundingM: roundingM)
        return try await reports(in: spot.box).filter(\.isOpen)
            .compactMap { report in report.position.flatMap(spot.distance).map { (report: report, distance: $0) } }
            .sorted { $0.distance < $1.distance }.map(\.report)
    }

    /// The open reports near a position, in a project that does not round positions.
    public func openReports(near position: Coordinate) async throws -> [MapReport] {
        try await openReports(near: position, roundingM: nil)
    }

    /// Removes these reports from the cache, such as those that `Outbox.removeErased` returns.
    public func remove(_ ids: [Report.ID]) async throws {
        try await database.write { [project] db in
            for id in ids { try db.run("DELETE FROM reports WHERE project = \(project) AND id = \(id.description)") }
        }
        await database.dropDeletedRows()
    }

    public func removeAll() async throws {
        try await database.write { [project] db in
            for table: SQL in ["reports", "tiles"] { try db.run("DELETE FROM \(table) WHERE project = \(project)") }
        }
        await database.dropDeletedRows()
    }

    /// Fetches and stores one page of a tile's changes. Returns whether there are more.
    private func fetchPage(of tile: Int64, using client: Client) async throws -> Bool {
        let isOwn: SQL = "project = \(project) AND tile = \(tile)"
        let stored: SQL = "SELECT cursor FROM tiles WHERE \(isOwn)"
        let cursor: String? = try await database.read { try $0.value(stored) }
        let changes = try await changes(in: tile, after: cursor, using: client)
        let (hasMore, removed): (Bool, Int) = try await database.write { [project] db in
            // A concurrent update has already moved the cursor.
            guard try db.value(stored) == cursor else { return (true, 0) }
            let removed = try db.run(
                "DELETE FROM reports WHERE \(isOwn) AND (\(changes.startsAfresh) OR id IN \(list: changes.gone.map(\.description)))"
            )
            for report in changes.reports {
                try db.run(
                    """
                    REPLACE INTO reports
                    VALUES (\(project), \(report.id.description), \(tile), \(report.latitude), \(report.longitude), \(json: report))
                    """)
            }
            try db.run("REPLACE INTO tiles VALUES (\(project), \(tile), \(changes.cursor))")
            return (changes.hasMore, removed)
        }
        if removed > 0 { await database.dropDeletedRows() }
        return hasMore
    }

    /// Fetches a tile's changes. It starts from the beginning if the server rejects the cursor.
    private func changes(in tile: Int64, after cursor: String?, using client: Client) async throws -> MapChanges {
        do {
            return try await client.call(
                API.changes, Argument(.project, project), Argument(.bbox, Self.grid.bounds(of: tile)),
                Argument(.cursor, cursor))
        } catch let problem as Problem where cursor != nil && problem.field == "cursor" {
            return try await changes(in: tile, after: nil, using: client)
        }
    }
}

extension [Migration] {
    /// The cache's migrations. Append to this list, and never change an existing entry.
    fileprivate static let cache = [
        Migration(
            1,
            sqlite: """
                CREATE TABLE tiles (project TEXT NOT NULL, tile INTEGER NOT NULL, cursor TEXT NOT NULL, PRIMARY KEY (project, tile));
                CREATE TABLE reports (
                    project TEXT NOT NULL,
                    id TEXT NOT NULL,
                    tile INTEGER NOT NULL,
                    latitude REAL NOT NULL,
                    longitude REAL NOT NULL,
                    report TEXT NOT NULL,
                    PRIMARY KEY (project, id)
                );
                CREATE INDEX reports_by_latitude ON reports (project, latitude);
                """)
    ]
}
