import Cryptography
import Database
import Foundation
import TrigpointAPI
import TrigpointCommon
import TrigpointStore

/// A change to so many rows that it is made in batches, each a short transaction.
///
/// The value is stored with each batch, so any server can make the next one, at any time. Its JSON must not change.
package protocol LongWrite: Codable, Sendable {
    /// Does about a millisecond's work. Returns whether any is left.
    mutating func step(_ batch: inout WriteBatch) throws -> Bool
    /// Counts the items that are left, for showing progress. It runs in a read, and may be slow.
    func countRemaining(_ db: Connection) throws -> Int
}

/// One transaction of a long write.
package struct WriteBatch {
    let db: Connection
    let now: Timestamp
    let id: RunningChange.ID
    let towns: () -> Gazetteer
    /// The number of items that this batch and the earlier ones have done.
    var done: Int
    /// Nil unless the batch has erased something. Otherwise, the originals that no report uses any more.
    private(set) var unused: [SHA256Digest]?
    fileprivate let halvings: Int

    /// Returns how many items a step should take: `usual`, or fewer where the steps have proved slow.
    func size(_ usual: Int) -> Int { max(usual >> halvings, 1) }

    mutating func noteErasure(leavingUnused hashes: [SHA256Digest] = []) { unused = (unused ?? []) + hashes }

    /// Does a step of another long write, which must end before this one can go on.
    func advance(_ other: RunningChange.ID) throws {
        _ = try db.longWrites.advance(other, for: .zero, towns: towns, at: now)
    }
}

extension Connection {
    package var longWrites: LongWriteQueries { LongWriteQueries(db: self) }
}

/// The queries for long writes.
package struct LongWriteQueries {
    struct Outcome: Sendable {
        var isFinished = true
        /// Nil if the write had already ended.
        var done: Int?
        var isCounted = true
        var unused: [SHA256Digest]?
    }

    private struct Stored: RowDecodable {
        let work: any LongWrite
        let done, halvings: Int
        let isCounted: Bool

        init(row: inout Row) throws {
            let (kind, state): (RunningChange.Kind, String) = try (row["kind"], row["state"])
            guard let type = LongWriteQueries.types[kind] else { throw Problem.internalError }
            work = try JSONDecoder().decode(type, from: Data(state.utf8))
            (done, halvings) = try (row["done"], row["halvings"])
            isCounted = try row["total", as: Int?.self] != nil
        }
    }

    private static let types: [RunningChange.Kind: any LongWrite.Type] = [
        .eraseAccount: ErasePerson.self, .eraseContributions: ErasePerson.self, .emptyBin: EmptyBin.self,
        .roundPositions: RoundPositions.self, .changeStatuses: ChangeStatuses.self,
        .releaseReports: ReleaseReports.self, .importPlaces: ImportPlaces.self, .importArchive: AbandonArchive.self,
        .findWards: FindWards.self, .applyRetention: ApplyRetention.self, .fileReports: FileReports.self,
        .deleteProject: DeleteNotifications.self, .eraseProject: EraseProject.self,
    ]
    /// How long other servers leave a write to the one that made its last batch.
    static let lease = Duration.seconds(3)

    let db: Connection

    @discardableResult
    func begin(
        _ kind: RunningChange.Kind, _ work: some LongWrite, as id: RunningChange.ID = .init(),
        inProject project: ProjectKey?, by user: User?, at now: Timestamp
    ) throws -> RunningChange.ID {
        try db.run(
            """
            INSERT INTO long_writes (id, kind, project_key, started_by, state, created_at, run_at)
            VALUES (\(id), \(kind), \(project), \(user?.id), \(json: work), \(now), \(now))
            """)
        return id
    }

    func ids(where condition: SQL) throws -> [RunningChange.ID] {
        try db.values("SELECT id FROM long_writes WHERE \(condition) ORDER BY created_at, id")
    }

    /// Runs steps until the write ends or the time is used up, and at least one.
    ///
    /// - Parameter allowed: Returns the time that the batch may take just now, if that is not `duration`.
    func advance(
        _ id: RunningChange.ID, for duration: Duration, allowed: (() -> Duration)? = nil,
        towns: @escaping () -> Gazetteer, at now: Timestamp
    ) throws -> Outcome {
        guard let stored = try find(id) else { return Outcome() }
        var work = stored.work
        var batch = WriteBatch(db: db, now: now, id: id, towns: towns, done: stored.done, halvings: stored.halvings)
        let start = ContinuousClock.now
        var (hasMore, longestStep) = (true, Duration.zero)
        repeat {
            longestStep = max(longestStep, try ContinuousClock().measure { hasMore = try work.step(&batch) })
        } while hasMore && .now - start + longestStep < allowed?() ?? duration
        guard hasMore else {
            try db.run("DELETE FROM long_writes WHERE id = \(id)")
            return Outcome(done: batch.done, unused: batch.unused)
        }
        // The same step can take ten times as long with webhooks, large reports or a distant database. Steps
        // shrink to an eighth at most, because below that their fixed costs dominate.
        let change = duration == .zero ? 0 : longestStep > duration ? 1 : longestStep < duration / 2 ? -1 : 0
        try save(work, as: id, done: batch.done, halvings: min(max(stored.halvings + change, 0), 3), at: now)
        return Outcome(isFinished: false, done: batch.done, isCounted: stored.isCounted, unused: batch.unused)
    }

    /// Counts the items that are done and left. Returns nil if the write has ended.
    func countTotal(of id: RunningChange.ID) throws -> Int? {
        try find(id).map { try $0.done + $0.work.countRemaining(db) }
    }

    func postpone(_ id: RunningChange.ID, until time: Timestamp, hasFailed: Bool = false) throws {
        try db.run("UPDATE long_writes SET run_at = \(time), has_failed = \(hasFailed) WHERE id = \(id)")
    }

    private func save(_ work: some LongWrite, as id: RunningChange.ID, done: Int, halvings: Int, at now: Timestamp)
        throws
    {
        try db.run(
            """
            UPDATE long_writes SET state = \(json: work), done = \(done), halvings = \(halvings),
                has_failed = \(false), run_at = \(now + Self.lease)
            WHERE id = \(id)
            """)
    }

    private func find(_ id: RunningChange.ID) throws -> Stored? {
        try db.row("SELECT kind, state, done, halvings, total FROM long_writes WHERE id = \(id)")
    }
}
