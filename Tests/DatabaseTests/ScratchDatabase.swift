import Database
import Foundation

/// A temporary folder for a database, which is deleted when the test ends.
final class ScratchDatabase: Sendable {
    static let notes = Migration(1, sqlite: "CREATE TABLE notes (text TEXT NOT NULL UNIQUE) STRICT")

    private let folder = FileManager.default.temporaryDirectory.appending(path: "database-\(UUID())")

    var path: String { folder.appending(path: "test.sqlite").path }

    init() throws { try FileManager.default.createDirectory(at: folder, withIntermediateDirectories: true) }
    deinit { try? FileManager.default.removeItem(at: folder) }

    func open(_ migrations: [Migration] = [notes]) throws -> DatabasePool {
        try DatabasePool(path: path, migrations: migrations)
    }
}

extension DatabasePool {
    func add(_ note: String) async throws {
        try await write { try $0.run("INSERT INTO notes (text) VALUES (\(note))") }
    }

    func notes(where condition: SQL = "TRUE") async throws -> [String] {
        try await read { try $0.values("SELECT text FROM notes WHERE \(condition) ORDER BY rowid") }
    }
}
