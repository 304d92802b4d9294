import Database
import Testing

struct RowTests {
    @Test func columnsAreReadByNameInAnyOrder() async throws {
        let scratch = try ScratchDatabase()
        let rows: [[Int]] = try await scratch.open().read { db in
            try db.rows("SELECT 1 AS a, 2 AS b, 3 AS c") { try [$0["c"], $0["a"], $0["a"], $0["b"]] }
        }
        #expect(rows == [[3, 1, 1, 2]])
    }

    @Test func aMissingColumnIsAnError() async throws {
        let scratch = try ScratchDatabase()
        let pool = try scratch.open()
        await #expect(throws: DatabaseError.self) {
            try await pool.read { db in try db.rows("SELECT 1 AS a") { try $0["b", as: Int?.self] } }
        }
    }
}
