import Database
import TrigpointAPI
import TrigpointCommon
import TrigpointStore

extension ProjectDetails {
    /// Returns a position as the public sees it: rounded, if the project rounds positions.
    func published(_ position: Coordinate) -> Coordinate {
        community.roundingM.map(position.rounded(toMetres:)) ?? position
    }
}

/// Where the public sees a report. The town is computed from that position, because its distance would otherwise reveal
/// the exact one.
struct PublicPosition {
    let position: Coordinate?
    let cell: Int64?
    let town: NearestTown?

    init(of exact: Coordinate?, in project: ProjectRecord, towns: Gazetteer) {
        position = exact.map(project.published)
        (cell, town) = (position.map(CellGrid.key), position.flatMap(towns.nearest))
    }
}

/// Applies a project's new rounding to its places, its reports and their indexes.
struct RoundPositions: LongWrite {
    private enum Stage: String, Codable { case places, clearing, reports }

    private let project: ProjectKey
    private var stage = Stage.places
    private var lastPlace = PlaceCursor()

    /// Starts the write, in place of any that an earlier change began.
    ///
    /// - Parameter access: Access to the project, with the new rounding in its settings.
    static func begin(in access: ProjectAccess, _ db: Connection, at now: Timestamp) throws -> RunningChange.ID {
        try db.run(
            "DELETE FROM long_writes WHERE project_key = \(access.key) AND kind = \(RunningChange.Kind.roundPositions)")
        try db.projects.updatePending(inProject: access.key) { $0.rounded = ReportCursor() }
        try db.mapIndex.expireChanges(in: access)
        try db.forms.updatePublicFields(of: db.forms.current(in: access).forms, in: access)
        return try db.longWrites.begin(
            .roundPositions, Self(project: access.key), inProject: access.key, by: access.user, at: now)
    }

    private init(project: ProjectKey) { self.project = project }

    private var locatedReports: SQL { "project_key = \(project) AND cell IS NOT NULL" }

    mutating func step(_ batch: inout WriteBatch) throws -> Bool {
        let db = batch.db
        guard var access = try db.projects.systemAccess(project), var cursor = access.pending.rounded else {
            return false
        }
        switch stage {
        case .places:
            if try !lastPlace.roundNext(batch.size(200), in: access, db) { stage = .clearing }
        case .clearing:
            let limit = batch.size(500)
            let hasMore =
                try db.mapIndex.deleteExpiredChanges(limit: limit, in: access)
                || db.mapIndex.deleteRoundedCells(limit: limit, in: access)
            if !hasMore { stage = .reports }
        case .reports:
            // In this order, a batch changes few pages of the indexes.
            let next = try cursor.advance(by: "cell", among: locatedReports, limit: batch.size(64), db)
            access.pending.rounded = next == nil ? nil : cursor
            try db.projects.updatePending(inProject: project) { $0.rounded = access.pending.rounded }
            guard let keys = next?.wanted else {
                // The feed's index still has cells for the former positions.
                try db.bin.finishErasing(inProject: project, at: batch.now)
                return false
            }
            try db.reportWriter.roundPositions(of: keys, in: access, towns: batch.towns())
            batch.done += keys.count
        }
        return true
    }

    func countRemaining(_ db: Connection) throws -> Int {
        guard let cursor = try db.projects.systemAccess(project)?.pending.rounded else { return 0 }
        return try db.count(
            "SELECT 1 FROM reports WHERE \(locatedReports) AND \(cursor.isAhead(by: "cell"))", upTo: .max)
    }
}

/// How far rounding has come through a project's places, in the order of their names.
struct PlaceCursor: Codable, Sendable {
    private var name = ""
    private var key: Int64 = 0

    /// Moves past the next places, and rounds those that the public has added. Returns whether any may be left.
    mutating func roundNext(_ limit: Int, in access: ProjectAccess, _ db: Connection) throws -> Bool {
        let places: [(name: String, key: Int64, isOfficial: Bool, position: Coordinate?)] = try db.rows(
            """
            SELECT name_key, key, is_official, latitude, longitude FROM places
            WHERE project_key = \(access.key) AND (name_key, key) > (\(name), \(key))
            ORDER BY name_key, key LIMIT \(limit)
            """
        ) { try ($0["name_key"], $0["key"], $0["is_official"], $0.position()) }
        for place in places {
            (name, key) = (place.name, place.key)
            guard !place.isOfficial, let shown = place.position.map(access.project.published) else { continue }
            try db.run(
                "UPDATE places SET latitude = \(shown.latitude), longitude = \(shown.longitude) WHERE key = \(key)")
        }
        return places.count == limit
    }
}
