import Database
import Testing

struct MigrationTests {
    private let scratch: ScratchDatabase
    private let secondMigration = Migration(2, sqlite: "UPDATE notes SET text = text || '!'")

    init() throws { scratch = try ScratchDatabase() }

    @Test func eachMissingStepRunsOnce() async throws {
        try await scratch.open().add("old")
        for _ in 0..<2 {
            #expect(try await scratch.open([ScratchDatabase.notes, secondMigration]).notes() == ["old!"])
        }
    }

    @Test func aFailedUpgradeChangesNothing() async throws {
        try await scratch.open().add("old")
        #expect(throws: DatabaseError.self) {
            try scratch.open([ScratchDatabase.notes, secondMigration, Migration(3, sqlite: "NONSENSE")])
        }
        #expect(try await scratch.open().notes() == ["old"])
    }

    @Test func aStoreFromANewerReleaseIsRefused() async throws {
        try await scratch.open([ScratchDatabase.notes, secondMigration]).add("new")
        let refusal = #expect(throws: NewerSchemaError.self) { try scratch.open() }
        #expect(refusal?.found == 2 && refusal?.supported == 1)
        #expect(try await scratch.open([ScratchDatabase.notes, secondMigration]).notes() == ["new"])
    }
}
