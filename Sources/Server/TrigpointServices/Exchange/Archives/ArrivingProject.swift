import Database
import TrigpointAPI
import TrigpointCommon
import TrigpointStore

/// A project whose rows are being copied from an archive. It counts as deleted until the last of them is there.
///
/// Only the server that received the archive can go on copying. It keeps postponing a long write that erases the
/// project, so the rows go again if that server stays away while another one runs.
package struct ArrivingProject: Sendable {
    /// The project's `deleted_at` meanwhile.
    package static let marker = Timestamp(milliseconds: -1)
    package static let lease = Duration.seconds(240)

    package let key: ProjectKey
    package let write: RunningChange.ID
    /// How far the import had come when this value was made.
    package let rowsCopied: Int

    /// Call it in the transaction that inserts the project's row.
    package init(key: ProjectKey, rowCount: Int, by user: User?, _ db: Connection, at now: Timestamp) throws {
        (self.key, rowsCopied) = (key, 0)
        write = try db.longWrites.begin(.importArchive, AbandonArchive(project: key), inProject: key, by: user, at: now)
        try db.run("UPDATE projects SET deleted_at = \(Self.marker) WHERE key = \(key)")
        try db.run("UPDATE long_writes SET total = \(rowCount), run_at = \(now + Self.lease) WHERE id = \(write)")
    }

    /// Takes over an import after a restart. Returns nil if it has ended, or has been given up.
    package init?(resuming write: RunningChange.ID, _ db: Connection, at now: Timestamp) throws {
        let found: [(ProjectKey, Int)] = try db.rows(
            """
            SELECT key, done FROM long_writes JOIN projects ON key = project_key
            WHERE long_writes.id = \(write) AND deleted_at = \(Self.marker)
            """
        ) { try ($0["key"], $0["done"]) }
        guard let (key, done) = found.first else { return nil }
        (self.key, self.write, rowsCopied) = (key, write, done)
        try renew(db, at: now)
    }

    /// Records progress, and postpones the erasure. Throws if that has begun, so call it in every transaction.
    package func renew(adding rows: Int = 0, _ db: Connection, at now: Timestamp) throws {
        let renewed = try db.run(
            "UPDATE long_writes SET done = done + \(rows), run_at = \(now + Self.lease) WHERE id = \(write)")
        guard renewed == 1 else {
            throw Problem.editConflict("This import was given up, because it stalled or the archive was sent again.")
        }
    }

    package func reveal(_ db: Connection, at now: Timestamp) throws {
        try renew(db, at: now)
        try db.run("DELETE FROM long_writes WHERE id = \(write)")
        try db.run("UPDATE projects SET deleted_at = NULL WHERE key = \(key)")
        try db.bin.finishErasing(inProject: key, at: now)
    }

    /// Erases what has been copied.
    package func abandon(in store: Store) async throws {
        try await LongWrites(store: store).finish(write)
        try await ProjectErasure(store: store).eraseMarked()
    }

    /// Erases what an earlier import of the project has left, even one that is still running.
    package static func abandonImport(of id: Project.ID, in store: Store) async throws {
        let isPartial: SQL = "id = \(id) AND NOT \(SQL.isWholeProject)"
        guard try await store.read({ try $0.exists("SELECT 1 FROM projects WHERE \(isPartial)") }) else { return }
        try await store.write { db, now in try db.projects.beginErasing(projectsWhere: isPartial, at: now) }
        try await ProjectErasure(store: store).eraseMarked()
    }
}

/// Starts to erase a project whose import has stopped.
struct AbandonArchive: LongWrite {
    let project: ProjectKey

    func step(_ batch: inout WriteBatch) throws -> Bool {
        try batch.db.projects.beginErasing(projectsWhere: "key = \(project)", at: batch.now)
        return false
    }

    func countRemaining(_ db: Connection) -> Int { 0 }
}
