import Foundation
import Testing

@testable import Database

struct CheckpointTests {
    private func size(_ path: String) throws -> Int { try Data(contentsOf: URL(filePath: path)).count }

    /// That is the trigger of the "WAL-reset bug" in SQLite's wal.html. Another process takes the same lock.
    @Test func noCheckpointRunsWhileAnotherConnectionWrites() async throws {
        let scratch = try ScratchDatabase()
        let pool = try scratch.open()
        try await pool.add("first")
        let before = try size(scratch.path)

        let (writer, other) = try (
            SQLiteDriver(path: scratch.path, as: .writer), SQLiteDriver(path: scratch.path, as: .writer)
        )
        try other.runScript("PRAGMA busy_timeout = 0")
        try writer.begin(writing: true)
        #expect(throws: DatabaseError.self) { try other.log?.checkpoint(holdingTurnOf: other) }
        #expect(try size(scratch.path) == before)
        writer.rollBack()
        #expect(try other.log?.checkpoint(holdingTurnOf: other) == true)
        #expect(try size(scratch.path) > before)
        #expect(try Connection(writer).value("PRAGMA wal_autocheckpoint") == 0)
    }

    @Test func theLogStaysSmallByItselfAndCanBeEmptied() async throws {
        let scratch = try ScratchDatabase()
        let pool = try scratch.open()
        for number in 1...12 { try await pool.add("\(number)" + String(repeating: "x", count: 2_000_000)) }
        #expect(try size(scratch.path + "-wal") < 24_000_000)
        try await pool.checkpoint(shrinking: true)
        #expect(try size(scratch.path + "-wal") < 20_000)
        #expect(try await pool.notes().count == 12)
    }
}
