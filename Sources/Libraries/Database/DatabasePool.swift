import Synchronization
import SystemSupport

/// A database with one writer and several readers, each on a thread of its own.
public final class DatabasePool: Sendable {
    private let writer: BlockingPool<Connection>
    private let readers: ReaderPool
    private let address: DatabaseAddress
    private let schema: Schema
    private let hasSeenCorruption = Atomic(false)
    private let lastWrite = Mutex(ContinuousClock.now)

    public convenience init(path: String, migrations: [Migration], readers: Int = 4) throws {
        try self.init(.sqlite(path: path), schema: Schema(migrations: migrations), readers: readers)
    }

    /// Opens or creates the database and brings it up to date. This blocks the thread.
    ///
    /// - Parameter slotsForSlowReads: Whether to open a few more readers, for slow reads that have a `ReadTicket`.
    /// - Parameter copyPath: Given the old format, returns where to back the database up before migrating it, or nil.
    /// - Parameter catchUp: Runs one batch of a data migration that is written in Swift, and returns whether it found
    ///   any work. Each batch is a transaction, so an interrupted migration resumes at the next start.
    /// - Throws: `NewerSchemaError`, without changing anything, if the database has migrations that `schema` lacks.
    public init(
        _ address: DatabaseAddress, schema: Schema, readers: Int = 4, slotsForSlowReads: Bool = false,
        copyPath: @Sendable (_ format: Int) throws -> String? = { _ in nil },
        catchUp: @Sendable (Connection) throws -> Bool = { _ in false }
    ) throws {
        (self.address, self.schema) = (address, schema)
        let connection = Connection(try address.connect(true))
        try connection.migrate(through: schema.migrations) { format in
            if let path = try copyPath(format) { try connection.saveCopy(at: path, schema.upTo(format: format)) }
        }
        while try connection.transaction(writing: true, catchUp) {}
        writer = BlockingPool(label: "database.writer", resources: [connection])
        self.readers = try ReaderPool(count: readers, withSlots: slotsForSlowReads) {
            Connection(try address.connect(false))
        }
    }

    /// Runs `body` on one consistent snapshot, without waiting for writes.
    ///
    /// Under a `ReadTicket` this can throw `ReadStopped`, and `body` can be stopped and run again from its start.
    public func read<Value: Sendable>(_ body: @escaping @Sendable (Connection) throws -> Value) async throws -> Value {
        try await readers.run { db, watch in
            try self.transaction(on: db, writing: false) { try $0.watched(by: watch, body) }
        }
    }

    /// Runs `body` in a transaction that is on disk when this returns, and is rolled back if `body` throws.
    ///
    /// - Parameter isInBackground: Whether nobody waits for it. Such a write does not end the `quietTime`.
    @discardableResult
    public func write<Value: Sendable>(
        isInBackground: Bool = false, _ body: @escaping @Sendable (Connection) throws -> Value
    ) async throws -> Value {
        if !isInBackground { lastWrite.withLock { $0 = .now } }
        ReadTicket.current?.noteWrite()
        return try await writer.run { try self.transaction(on: $0, writing: true, body) }
    }

    /// How long ago someone last asked to write. It is zero for a database server, which other programs write to.
    public var quietTime: Duration { address.path == nil ? .zero : .now - lastWrite.withLock { $0 } }

    /// Saves a consistent snapshot as a SQLite file, without blocking writes.
    public func saveCopy(at path: String) async throws {
        try await onDiskThread { [address, schema] in try Connection(address.connect(true)).saveCopy(at: path, schema) }
    }

    /// Runs `body` on a snapshot of this database, inside a transaction that writes to another.
    public func read<Value: Sendable>(
        into other: DatabasePool,
        _ body: @escaping @Sendable (_ source: Connection, _ target: Connection) throws -> Value
    ) async throws -> Value {
        try await other.write { [address] target in
            try Connection(address.connect(false)).transaction(writing: false) { try body($0, target) }
        }
    }

    /// Runs one of a series of large writes. On SQLite it uses a larger page cache and does no checkpoint, so call
    /// `checkpoint` yourself.
    public func writeInBulk<Value: Sendable>(_ body: @escaping @Sendable (Connection) throws -> Value) async throws
        -> Value
    {
        ReadTicket.current?.noteWrite()
        return try await writer.run { db in
            try db.sqlite?.runScript("PRAGMA cache_size = -24000")
            db.sqlite?.log?.defersCheckpoints = true
            defer {
                db.sqlite?.log?.defersCheckpoints = false
                try? db.sqlite?.runScript("PRAGMA cache_size = -2000")
            }
            return try self.transaction(on: db, writing: true, body)
        }
    }

    /// Copies SQLite's write-ahead log into the database, so that the log can be reused. Writers wait meanwhile.
    ///
    /// - Parameter shrinking: Also frees the log's disk space, unless readers still need it.
    public func checkpoint(shrinking: Bool = false) async throws {
        try await writer.run { db in
            guard let writer = db.sqlite, let log = writer.log else { return }
            if shrinking { try log.shrink(holdingTurnOf: writer) } else { try log.checkpoint(holdingTurnOf: writer) }
        }
    }

    /// Throws unless the database can be read. Once any statement has found it corrupt, this always throws.
    public func requireReadable() async throws {
        guard !hasSeenCorruption.load(ordering: .relaxed) else {
            throw DatabaseError(.other, "a statement has found the database malformed")
        }
        try await readers.run { [address, schema] pooled, _ in
            // An open SQLite connection would answer from its cache, even if the file is gone.
            let db = try address.path.map { try Connection(path: $0, as: .readOnlyFile) } ?? pooled
            try db.transaction(writing: false) { db in
                guard try db.driver.format() >= schema.migrations.last?.number ?? 0 else {
                    throw DatabaseError(.other, "the database has lost its tables")
                }
                try db.readStartOfEachTable()
            }
        }
    }

    private func transaction<Value>(on db: Connection, writing: Bool, _ body: (Connection) throws -> Value) throws
        -> Value
    {
        defer { if db.sqlite?.hasSeenCorruption == true { hasSeenCorruption.store(true, ordering: .relaxed) } }
        return try db.transaction(writing: writing, body)
    }
}
