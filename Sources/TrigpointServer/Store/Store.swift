import Database
import TrigpointAPI

/// The database, with the clock that dates what is written to it.
struct Store: Sendable {
    private let pool: DatabasePool
    let clock: @Sendable () -> Timestamp

    init(folder: DataFolder, clock: @escaping @Sendable () -> Timestamp) throws {
        pool = try DatabasePool(path: folder.database, migrations: Migration.all) { try $0.indexWaitingReports() }
        self.clock = clock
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
