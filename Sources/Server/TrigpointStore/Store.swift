import Database
import S3
import TrigpointAPI

/// The database and the files, with the clock that dates what is written.
package struct Store: Sendable {
    package let location: StoreLocation
    package let folder: DataFolder
    package let pool: DatabasePool
    package let files: any Storage
    /// Nil when the database is on another machine's disk.
    let reserve: DiskReserve?
    package private(set) var clock: @Sendable () -> Timestamp

    /// Creates what is missing, and migrates the database after it has saved a copy. Blocks.
    ///
    /// - Parameter finishUpgrade: Does the work that SQL alone cannot, a transaction at a time, until it returns false.
    package init(
        _ location: StoreLocation, evenIfMoved: Bool, reserveBytes: Int, clock: @escaping @Sendable () -> Timestamp,
        finishUpgrade: @escaping @Sendable (Connection) throws -> Bool
    ) throws {
        let folder = try DataFolder(path: location.dataFolder)
        if location.database == nil, !evenIfMoved { try folder.requireNotMoved() }
        reserve = location.database == nil ? try DiskReserve(in: folder, size: reserveBytes) : nil
        try reserve?.releasePieceIfDiskIsFull()
        if location.database == nil { try folder.requireDatabaseOfOriginals() }
        (self.location, self.folder, self.clock) = (location, folder, clock)
        files =
            location.bucket.map { BucketStorage(bucket: Bucket($0), scratch: folder) }
            ?? FolderStorage(root: folder.path)
        pool = try DatabasePool(
            location.database ?? .sqlite(path: folder.database), schema: .store,
            readers: location.database == nil ? 4 : 8,
            copyPath: folder.upgradeCopy,
            catchUp: finishUpgrade)
    }

    /// The same store, with a clock that stands still.
    package func stopped(at moment: Timestamp) -> Store {
        var store = self
        store.clock = { moment }
        return store
    }

    package func read<Value: Sendable>(_ body: @escaping @Sendable (Connection) throws -> Value) async throws -> Value {
        try await pool.read(body)
    }

    /// Runs `body` in a transaction, with the moment at which that began. On a full disk it may be run again.
    @discardableResult
    package func write<Value: Sendable>(
        _ body: @escaping @Sendable (_ db: Connection, _ now: Timestamp) throws -> Value
    ) async throws -> Value {
        var failures = 0
        while true {
            do {
                return try await pool.write { try body($0, clock()) }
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

    /// After `writeInBulk`. What fails here is made up for by a later write.
    package func settle(shrinking: Bool = false) async { try? await pool.settle(shrinking: shrinking) }
}
