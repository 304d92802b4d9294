import CSQLite
import Foundation

/// Checkpoints a SQLite write-ahead log, that is, copies it into the database. Every method blocks the thread.
///
/// Up to SQLite 3.51.2, a checkpoint that runs beside a write can corrupt the database (the "WAL-reset" bug). SQLite's
/// automatic checkpoints do not take the write lock, and its stricter modes go on without the lock when it is busy.
/// So here the writer holds the lock, which keeps out other processes too, while a second connection copies.
final class WriteAheadLog {
    private static let pagesBeforeCheckpoint = 1000

    /// Whether to skip the checkpoint after a commit. A bulk write sets it, and requests checkpoints itself.
    var defersCheckpoints = false
    private let path: String
    private var pageCount = 0
    private var copier: SQLiteDriver?

    /// Turns off the connection's automatic checkpoints. The connection must not commit after this object is freed.
    init(of connection: OpaquePointer, at path: String) {
        self.path = path
        sqlite3_wal_hook(
            connection,
            { context, _, _, pages in
                if let context {
                    Unmanaged<WriteAheadLog>.fromOpaque(context).takeUnretainedValue().pageCount = Int(pages)
                }
                return SQLITE_OK
            }, Unmanaged.passUnretained(self).toOpaque())
    }

    var isDueForCheckpoint: Bool { !defersCheckpoints && pageCount >= Self.pagesBeforeCheckpoint }

    /// Returns whether all of the log was copied. Readers of an older snapshot can prevent that.
    @discardableResult
    func checkpoint(holdingTurnOf writer: SQLiteDriver) throws -> Bool {
        let copier = try self.copier ?? SQLiteDriver(path: path, as: .writer)
        self.copier = copier
        try writer.begin(writing: true)
        defer { writer.rollBack() }
        pageCount = 0
        return try Connection(copier).rows("PRAGMA wal_checkpoint(PASSIVE)") { row in
            let (isBusy, logged, copied): (Bool, Int, Int) = try (row["busy"], row["log"], row["checkpointed"])
            return !isBusy && logged == copied
        } == [true]
    }

    /// Truncates the log file to one page. It gives up if readers still need the log after about 200 ms.
    func shrink(holdingTurnOf writer: SQLiteDriver) throws {
        try writer.runScript("PRAGMA journal_size_limit = 0")
        defer { try? writer.runScript("PRAGMA journal_size_limit = -1") }
        for _ in 0..<10 {
            if try checkpoint(holdingTurnOf: writer) {
                // The first write after a complete checkpoint starts the log again, and applies the size limit.
                try Connection(writer).transaction(writing: true) { _ in
                    try writer.runScript("PRAGMA user_version = \(try writer.format())")
                }
                if pageCount <= 1 { return }
            }
            usleep(20_000)
        }
    }
}
