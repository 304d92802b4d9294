import Database
import S3
import TrigpointAPI

/// The database and the files, with the clock that dates what is written.
struct Store: Sendable {
    let location: StoreLocation
    let folder: DataFolder
    let pool: DatabasePool
    let files: any Storage
    private(set) var clock: @Sendable () -> Timestamp

    /// Creates what is missing, and migrates the database after it has saved a copy. Blocks.
    init(
        _ location: StoreLocation, evenIfMoved: Bool = false, clock: @escaping @Sendable () -> Timestamp = { .now }
    ) throws {
        let folder = try DataFolder(path: location.dataFolder)
        if location.database == nil, !evenIfMoved { try folder.requireNotMoved() }
        (self.location, self.folder, self.clock) = (location, folder, clock)
        files =
            location.bucket.map { BucketStorage(bucket: Bucket($0), scratch: folder) }
            ?? FolderStorage(root: folder.path)
        pool = try DatabasePool(
            location.database ?? .sqlite(path: folder.database), schema: .store,
            readers: location.database == nil ? 4 : 8,
            copyPath: folder.upgradeCopy,
            catchUp: { try $0.indexWaitingReports() || $0.repairWaitingProject(at: clock()) })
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

    /// Runs `body` in a transaction, with the moment at which that began.
    @discardableResult
    func write<Value: Sendable>(
        _ body: @escaping @Sendable (_ db: Connection, _ now: Timestamp) throws -> Value
    ) async throws -> Value {
        try await pool.write { try body($0, clock()) }
    }

    func writeInBulk<Value: Sendable>(
        _ body: @escaping @Sendable (_ db: Connection, _ now: Timestamp) throws -> Value
    ) async throws -> Value {
        try await pool.writeInBulk { try body($0, clock()) }
    }

    /// After `writeInBulk`. What fails here is made up for by a later write.
    func settle(shrinking: Bool = false) async { try? await pool.settle(shrinking: shrinking) }
}
