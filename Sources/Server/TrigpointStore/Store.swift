import Database
import S3
import SystemSupport
import TrigpointAPI

/// The database, the file storage and the clock that timestamps writes.
package struct Store: Sendable {
    package let location: StoreLocation
    package let folder: DataFolder
    package let pool: DatabasePool
    package let files: any Storage
    /// The memory that renders, GDAL and readers of files share.
    package var memory = MemoryBudget()
    /// The disk space reserved for SQLite, or nil if the store's location names another database.
    let reserve: DiskReserve?
    package private(set) var clock: @Sendable () -> Timestamp

    /// Opens the store, creating what is missing. It saves a copy of an SQLite database before migrating it. This
    /// blocks the thread.
    ///
    /// - Parameter finishUpgrade: Does the upgrade work that SQL cannot. It is called repeatedly, one transaction each
    ///   time, until it returns false.
    package init(
        _ location: StoreLocation, evenIfMoved: Bool, reserveBytes: Int, clock: @escaping @Sendable () -> Timestamp,
        finishUpgrade: @escaping @Sendable (Connection) throws -> Bool
    ) throws {
        let folder = try DataFolder(path: location.dataFolder)
        if location.database == nil, !evenIfMoved { try folder.requireNotMoved() }
        reserve = location.database == nil ? try DiskReserve(in: folder, size: reserveBytes) : nil
        try reserve?.releasePieceIfDiskIsFull()
        if location.database == nil { try folder.requireDatabaseIfOriginalsExist() }
        (self.location, self.folder, self.clock) = (location, folder, clock)
        files =
            location.bucket.map { BucketStorage(bucket: Bucket($0, patience: location.patience), scratch: folder) }
            ?? FolderStorage(root: folder.path)
        pool = try DatabasePool(
            location.database ?? .sqlite(path: folder.database), schema: .store,
            readers: location.database == nil ? 4 : 8, slotsForSlowReads: true,
            copyPath: folder.upgradeCopy,
            catchUp: finishUpgrade)
    }

    /// Returns the same store with a clock that always shows `moment`.
    package func withFixedClock(at moment: Timestamp) -> Store {
        var store = self
        store.clock = { moment }
        return store
    }

    package func read<Value: Sendable>(_ body: @escaping @Sendable (Connection) throws -> Value) async throws -> Value {
        try await pool.read(body)
    }

    /// Runs `body` in a write transaction and passes it the current time. On a full disk, `body` may be retried.
    @discardableResult
    package func write<Value: Sendable>(
        isInBackground: Bool = false,
        _ body: @escaping @Sendable (_ db: Connection, _ now: Timestamp) throws -> Value
    ) async throws -> Value {
        var failures = 0
        while true {
            do {
                return try await pool.write(isInBackground: isInBackground) { try body($0, clock()) }
            } catch let error as DatabaseError where error.isOutOfSpace {
                failures += 1
                guard try await makeRoom(afterFailures: failures) else { throw error }
            }
        }
    }

    package func writeInBulk<Value: Sendable>(
        _ body: @escaping @Sendable (_ db: Connection, _ now: Timestamp) throws -> Value
    ) async throws -> Value {
        try await pool.writeInBulk { try body($0, clock()) }
    }

    /// Checkpoints SQLite's write-ahead log, as is needed after `writeInBulk`. Errors are ignored, because a later
    /// write checkpoints too.
    package func checkpoint(shrinking: Bool = false) async { try? await pool.checkpoint(shrinking: shrinking) }
}
