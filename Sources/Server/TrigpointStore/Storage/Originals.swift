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

// Reports with the same bytes share a file, and a file is stored before the row that names it. So that one which is
// being stored is never removed, and the reverse, each side first takes a hold on its hash.

extension Store {
    /// Longer than any transfer. After that, what a dead server left is cleared away.
    private static let storingTime = Duration.days(1)
    /// Far longer than a request to remove can stay under way.
    private static let removingTime = Duration.minutes(5)

    /// Stores originals, and then writes the rows that name them. Those that no row names are removed again.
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
            // A file that is already there is replaced by the same bytes, which also mends it if it was damaged.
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

    /// Does nothing if the original is in use, or about to be.
    package func perform(_ job: RemoveOriginal) async throws {
        guard let hash = SHA256Digest(job.sha256) else { return }
        // Fails while the storage is away, when a hold could not be released and would keep the photo's sender waiting.
        _ = try await files.size(of: .original(hash))
        let hold = UUID().uuidString
        let mayRemove = try await write { db, now in
            guard try !db.originals.isUsed(hash), try !db.originals.isHeld(hash, forRemoval: false, at: now) else {
                return false
            }
            try db.run(db.originals.holding(hash, as: hold, forRemoval: true, until: now + Self.removingTime))
            return true
        }
        guard mayRemove else { return }
        try await files.remove(.original(hash))
        try await write { db, _ in try db.run("DELETE FROM original_holds WHERE id = \(hold)") }
        try await files.removeAll(StoredFile.pictures(of: hash))
    }

    /// Waits a moment for a removal of the same bytes to end.
    private func hold(_ hashes: [SHA256Digest]) async throws -> String {
        let hold = UUID().uuidString
        for _ in 0..<30 {
            let isTaken = try await write { db, now in
                guard try !hashes.contains(where: { try db.originals.isHeld($0, forRemoval: true, at: now) }) else {
                    return false
                }
                for hash in hashes {
                    try db.run(db.originals.holding(hash, as: hold, forRemoval: false, until: now + Self.storingTime))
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

    /// Whether any report has it as a photo or a voice note.
    package func isUsed(_ hash: SHA256Digest) throws -> Bool {
        try db.exists(
            "SELECT 1 FROM photos WHERE sha256 = \(hash) UNION ALL SELECT 1 FROM voice_notes WHERE sha256 = \(hash)")
    }

    /// Forgets an original that no report has any more, and queues the removal of its files. Returns whether it did.
    @discardableResult
    package func discardIfUnused(_ hash: SHA256Digest, at now: Timestamp) throws -> Bool {
        guard try !isUsed(hash) else { return false }
        try db.run("DELETE FROM likenesses WHERE sha256 = \(hash)")
        try db.run("DELETE FROM originals WHERE sha256 = \(hash)")
        try db.jobs.enqueue(RemoveOriginal(sha256: hash.description), at: now)
        return true
    }

    /// Returns how many there were.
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

    fileprivate func holding(_ hash: SHA256Digest, as id: String, forRemoval: Bool, until end: Timestamp) -> SQL {
        "INSERT INTO original_holds (id, sha256, is_removal, expires_at) VALUES (\(id), \(hash), \(forRemoval), \(end))"
    }
}
