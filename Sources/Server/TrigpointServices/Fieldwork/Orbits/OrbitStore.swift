import Database
import Formats
import SystemSupport
import TrigpointAPI
import TrigpointCommon
import TrigpointStore

/// Stores the orbital element sets from which phones compute where the navigation satellites are.
package struct OrbitStore: Sendable {
    /// The limit on a file's size. It fits CelesTrak's list of all active satellites.
    static let maxBytes = 10_000_000
    private static let maxSatellites = 1000
    /// A satellite whose elements are this much older than the newest ones is deleted as out of service.
    private static let maxStaleness = Duration.days(60)

    let store: Store

    package func orbits(as caller: Caller) async throws -> Orbits {
        _ = try caller.signedIn()
        let sets = try await store.read { db in
            try db.rows("SELECT epoch, text FROM orbits ORDER BY norad_id") {
                try (epoch: $0["epoch", as: Timestamp.self], text: $0["text", as: String.self])
            }
        }
        return Orbits(
            elements: sets.map(\.text).joined(), satelliteCount: sets.count,
            epoch: sets.isEmpty ? nil : sets.map(\.epoch).sorted()[sets.count / 2])
    }

    package func add(from source: FileSource, as caller: Caller) async throws -> Orbits {
        try caller.requireAdmin()
        let received = try await source.receive(into: store.folder, upTo: Self.maxBytes)
        try await add(onDiskThread { try received.open().read(upTo: Self.maxBytes) })
        return try await orbits(as: caller)
    }

    func add(_ file: [UInt8]) async throws {
        let all = try await onDiskThread {
            do throws(FormatError) { return try ElementFile.sets(in: file) } catch {
                throw Problem.unreadableFile(error.description)
            }
        }
        let sets = all.filter { $0.constellation != nil && $0.isPredictable }
        guard (1...Self.maxSatellites).contains(sets.count) else {
            throw Problem.unreadableFile("The file must hold 1 to 1,000 satellites of GPS, Galileo, GLONASS or BeiDou.")
        }
        try await store.write { db, now in
            // An element set dated far in the future would never be replaced by a newer one.
            guard sets.allSatisfy({ $0.epoch < now + .days(30) }) else {
                throw Problem.unreadableFile("The file has elements that are dated more than 30 days ahead.")
            }
            for set in sets {
                try db.run(
                    """
                    INSERT INTO orbits (norad_id, epoch, text) VALUES (\(set.noradID), \(set.epoch), \(set.text))
                    ON CONFLICT (norad_id) DO UPDATE SET epoch = excluded.epoch, text = excluded.text
                    WHERE excluded.epoch > orbits.epoch
                    """)
            }
            let newest: Timestamp = try db.value("SELECT MAX(epoch) FROM orbits") ?? now
            try db.run("DELETE FROM orbits WHERE epoch < \(newest + Self.maxStaleness * -1)")
        }
    }
}
