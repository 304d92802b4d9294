import Database
import S3
import TrigpointAPI

/// The database and the files, with the clock that dates what is written.
struct Store: Sendable {
    let location: StoreLocation
    let folder: DataFolder
    let pool: DatabasePool
    let files: any Storage
    /// Nil when the database is on another machine's disk.
    let reserve: DiskReserve?
    private(set) var clock: @Sendable () -> Timestamp

    /// Creates what is missing, and migrates the database after it has saved a copy. Blocks.
    ///
    /// - Parameter towns: For an upgrade that rounds positions.
    init(
        _ location: StoreLocation, evenIfMoved: Bool = false, reserveBytes: Int = 0,
        towns: LazyGazetteer = LazyGazetteer(),
        clock: @escaping @Sendable () -> Timestamp = { .now }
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
            catchUp: { db in
                try db.indexWaitingReports() || ProjectUpgrade.advance(in: db, towns: towns.load, at: clock())
            })
    }

    /// The same store, with a clock that stands still.
    func stopped(at moment: Timestamp) -> Store {
        var store = self
        store.clock = { moment }
        return store
    }

    func read<Value: Sendable>(_ body: @escaping @Sendable (Connection) throws -> Value) async throws -> Value {
        try await pool.read(body)
    }

    /// Runs `body` in a transaction, with the moment at which that began. On a full disk it may be run again.
    @discardableResult
    func write<Value: Sendable>(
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

    func writeInBulk<Value: Sendable>(
        _ body: @escaping @Sendable (_ db: Connection, _ now: Timestamp) throws -> Value
    ) async throws -> Value {
        try await pool.writeInBulk { try body($0, clock()) }
    }

    /// After `writeInBulk`. What fails here is made up for by a later write.
    func settle(shrinking: Bool = false) async { try? await pool.settle(shrinking: shrinking) }
}
