import Database
import Synchronization
import TrigpointAPI

/// Remembers the report and the photo that markers show. Reading them costs more than the rest of a map, because they
/// lie all over the store.
///
/// `report_changes` tells when a key has passed to a new report, or an imported report has got its photo.
final class MarkerCache: Sendable {
    struct Marker: Sendable {
        let report: Report.ID
        let photo: Photo.ID?
    }

    private static let capacity = 50_000
    /// Beyond this many changes, it is quicker to start afresh.
    private static let maxChanges: Int64 = 5000

    /// The markers, and the newest entry of `report_changes` that they allow for.
    private let state = Mutex<(markers: [Int64: Marker], change: Int64)>(([:], 0))

    /// Returns the markers by their reports' keys. Use it only in a read.
    func markers(ofReports keys: [Int64], _ db: Connection) throws -> [Int64: Marker] {
        let change = try ReportsVersion(db).change
        try catchUp(to: change, db)
        var found = [Int64: Marker](minimumCapacity: keys.count)
        state.withLock { state in
            if state.change == change { for key in keys { found[key] = state.markers[key] } }
        }
        let missing = keys.filter { found[$0] == nil }
        guard !missing.isEmpty else { return found }
        try db.forEachRow(
            """
            SELECT key, reports.id AS report_id, photos.id AS photo_id
            FROM reports LEFT JOIN photos ON report_key = key AND ordinal = 0 WHERE key IN \(list: missing)
            """
        ) { row in
            let key: Int64 = try row["key"]
            found[key] = try Marker(report: row["report_id"], photo: row["photo_id"])
        }
        state.withLock { state in
            guard state.change == change else { return }
            if state.markers.count > Self.capacity { state.markers.removeAll(keepingCapacity: true) }
            for key in missing { state.markers[key] = found[key] }
        }
        return found
    }

    private func catchUp(to change: Int64, _ db: Connection) throws {
        let known = state.withLock { $0.change }
        guard known < change else { return }
        let changed: [Int64]? =
            change - known > Self.maxChanges
            ? nil : try db.values("SELECT report_key FROM report_changes WHERE key > \(known)")
        state.withLock { state in
            guard state.change < change else { return }
            if let changed { for key in changed { state.markers[key] = nil } } else { state.markers = [:] }
            state.change = change
        }
    }
}
