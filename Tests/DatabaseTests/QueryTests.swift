import Database
import Testing

struct QueryTests {
    private let scratch: ScratchDatabase
    private let pool: DatabasePool

    init() throws {
        scratch = try ScratchDatabase()
        pool = try scratch.open()
    }

    @Test func aFailedWriteIsRolledBackAndItsErrorOmitsBoundValues() async throws {
        let error = await #expect(throws: DatabaseError.self) {
            try await pool.write { db in for _ in 0..<2 { try db.run("INSERT INTO notes VALUES (\("private"))") } }
        }
        #expect(error?.description.contains("private") == false)
        try await pool.add("next")
        #expect(try await pool.notes() == ["next"])
    }

    @Test func aReadCannotWrite() async throws {
        await #expect(throws: DatabaseError.self) { try await pool.read { try $0.run("DELETE FROM notes") } }
    }

    @Test(arguments: ["", "'); DROP TABLE notes; --", "a\0b", "é中🧭", "?"])
    func textRoundTrips(text: String) async throws {
        try await pool.add(text)
        #expect(try await pool.notes(where: "text IN \(list: [text])") == [text])
        #expect(try await pool.notes(where: "text IN \(list: [String]())") == [])
    }

    @Test(arguments: ["%", "_", "!"])
    func aSearchHasNoWildcards(character: String) async throws {
        for note in ["plain", "a\(character)b"] { try await pool.add(note) }
        #expect(try await pool.notes(where: .column("text", contains: character)) == ["a\(character)b"])
    }

    @Test func nothingIsCoerced() async throws {
        await #expect(throws: DatabaseError.self) { try await pool.read { try $0.value("SELECT '1'", as: Int.self) } }
    }

    @Test func concurrentWritesAreSerialized() async throws {
        try await withThrowingDiscardingTaskGroup { group in
            for _ in 0..<20 {
                group.addTask {
                    try await pool.write { db in
                        let count: Int = try db.value("SELECT COUNT(*) FROM notes") ?? 0
                        try db.run("INSERT INTO notes VALUES (\(String(count)))")
                    }
                }
            }
        }
        #expect(try await pool.notes() == (0..<20).map { String($0) })
    }
}
