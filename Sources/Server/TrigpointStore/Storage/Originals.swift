import Cryptography
import Database
import Foundation
import TrigpointAPI
import TrigpointCommon

package struct RemoveOriginal: Job {
    package static let kind = "remove_original"

    package let sha256: String

    package init(sha256: String) {
        self.sha256 = sha256
    }
}

// Identical originals share one file, which is stored before the row that refers to it. Storing and removing must not
// race, so each first takes a hold on the hash: an expiring lock, kept in `original_holds`.

extension Store {
    /// How long a hold for storing lasts: longer than any transfer. After that, a dead server's files are cleaned up.
    private static let storingHoldLifetime = Duration.days(1)
    /// How long a hold for removing lasts: far longer than any delete request can take.
    private static let removalHoldLifetime = Duration.minutes(5)

    /// Stores originals, then runs `write` to insert the rows that refer to them. Unreferenced files are removed again.
    package func keep<Value: Sendable>(
        _ incoming: [IncomingFile], then write: @escaping @Sendable (Connection, Timestamp) throws -> Value
    ) async throws -> Value {
        defer { withExtendedLifetime(incoming) {} }
        return try await keep(originals: Dictionary(incoming.map { ($0.hash, $0.path) }) { $1 }, then: write)
    }

    package func keep<Value: Sendable>(
        originals paths: [SHA256Digest: String], then write: @escaping @Sendable (Connection, Timestamp) throws -> Value
    ) async throws -> Value {
        guard !paths.isEmpty else { return try await self.write(write) }
        try await requireRoomForFiles()
        let hold = try await hold(Array(paths.keys))
        let isHeld: SQL = "id = \(hold)"
        do {
            // An existing file is overwritten with the same bytes, which repairs it if it was damaged.
            for (hash, path) in paths { try await files.put(path, as: .original(hash)) }
            return try await self.write { db, now in
                let value = try write(db, now)
                let isValid: SQL = "\(isHeld) AND expires_at > \(now)"
                guard try db.originals.releaseHolds(where: isValid, at: now) == paths.count else {
                    throw Problem.unavailable
                }
                return value
            }
        } catch {
            _ = try? await self.write { db, now in try db.originals.releaseHolds(where: isHeld, at: now) }
            throw error
        }
    }

    /// Removes an original and its rendered pictures, unless it is in use or is being stored.
    package func perform(_ job: RemoveOriginal) async throws {
        guard let hash = SHA256Digest(job.sha256) else { return }
        // Fail early if the storage is unreachable. A hold taken then would stay, and block uploads of the same photo.
        _ = try await files.size(of: .original(hash))
        let hold = UUID().uuidString
        let mayRemove = try await write { db, now in
            guard try !db.originals.isUsed(hash), try !db.originals.isHeld(hash, forRemoval: false, at: now) else {
                return false
            }
            try db.run(
                db.originals.insertHoldStatement(
                    hash, as: hold, forRemoval: true, until: now + Self.removalHoldLifetime))
            return true
        }
        guard mayRemove else { return }
        try await files.remove(.original(hash))
        try await write { db, _ in try db.run("DELETE FROM original_holds WHERE id = \(hold)") }
        try await files.removeAll(StoredFile.pictures(of: hash))
    }

    /// Takes a hold for storing and returns its id. It waits up to three seconds if a file is being removed.
    private func hold(_ hashes: [SHA256Digest]) async throws -> String {
        let hold = UUID().uuidString
        for _ in 0..<30 {
            let isTaken = try await write { db, now in
                guard try !hashes.contains(where: { try db.originals.isHeld($0, forRemoval: true, at: now) }) else {
                    return false
                }
                for hash in hashes {
                    try db.run(
                        db.originals.insertHoldStatement(
                            hash, as: hold, forRemoval: false, until: now + Self.storingHoldLifetime))
                }
                return true
            }
            if isTaken { return hold }
            try await Task.sleep(for: .milliseconds(100))
        }
        throw Problem.unavailable
    }
}

extension Connection {
    package var originals: OriginalQueries { OriginalQueries(db: self) }
}

/// The queries for the stored originals.
package struct OriginalQueries {
    let db: Connection

    /// The tables whose rows name an original that is no picture. Each has a `sha256` and a `byte_count`.
    package static let tablesOfOtherFiles: [SQL] = ["voice_notes", "videos", "report_documents", "job_documents"]
    /// The store's first format with videos and documents.
    package static let attachmentsFormat = 24

    /// Returns the `sha256` and `byte_count` of the originals that meet a condition. It works in older backups too.
    package func all(where condition: SQL) throws -> [(hash: SHA256Digest, byteCount: Int)] {
        let others = try db.schemaFormat() >= Self.attachmentsFormat ? Self.tablesOfOtherFiles : ["voice_notes"]
        let query = others.reduce("SELECT sha256, byte_count FROM originals WHERE \(condition)") {
            query, table -> SQL in
            "\(query) UNION SELECT sha256, byte_count FROM \(table) WHERE \(condition)"
        }
        return try db.rows(query) { try ($0["sha256"], $0["byte_count"]) }
    }

    /// Whether any report or job has it.
    package func isUsed(_ hash: SHA256Digest) throws -> Bool {
        try (["photos"] + Self.tablesOfOtherFiles).contains {
            try db.exists("SELECT 1 FROM \($0) WHERE sha256 = \(hash)")
        }
    }

    /// If no report uses the original, deletes its rows, queues the removal of its files and returns true.
    @discardableResult
    package func discardIfUnused(_ hash: SHA256Digest, at now: Timestamp) throws -> Bool {
        guard try !isUsed(hash) else { return false }
        try db.run("DELETE FROM likenesses WHERE sha256 = \(hash)")
        try db.run("DELETE FROM originals WHERE sha256 = \(hash)")
        try db.jobs.enqueue(RemoveOriginal(sha256: hash.description), at: now)
        return true
    }

    /// Deletes the matching holds, and discards their originals if unused. Returns the number of holds.
    @discardableResult
    package func releaseHolds(where condition: SQL, at now: Timestamp) throws -> Int {
        let hashes: [SHA256Digest] = try db.values("DELETE FROM original_holds WHERE \(condition) RETURNING sha256")
        for hash in hashes { try discardIfUnused(hash, at: now) }
        return hashes.count
    }

    fileprivate func isHeld(_ hash: SHA256Digest, forRemoval: Bool, at now: Timestamp) throws -> Bool {
        try db.exists(
            "SELECT 1 FROM original_holds WHERE sha256 = \(hash) AND is_removal = \(forRemoval) AND expires_at > \(now)"
        )
    }

    fileprivate func insertHoldStatement(
        _ hash: SHA256Digest, as id: String, forRemoval: Bool, until end: Timestamp
    ) -> SQL {
        "INSERT INTO original_holds (id, sha256, is_removal, expires_at) VALUES (\(id), \(hash), \(forRemoval), \(end))"
    }
}
