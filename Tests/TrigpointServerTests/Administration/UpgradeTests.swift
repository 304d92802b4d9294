import Database
import Foundation
import TestServer
import Testing

@testable import TrigpointOperations
@testable import TrigpointStore

struct UpgradeTests {
    @Test func anUpgradeFirstSavesTheDatabaseAsItWasAndKeepsThatForAMonth() async throws {
        try await Site.with { site in
            try await site.owner.submit()
            let (store, format) = (site.store, Migration.all.count)
            let script: StaticString = "UPDATE reports SET title = 'changed'"
            let next = Schema(migrations: Migration.all + [Migration(format + 1, sqlite: script, postgres: script)])
            _ = try DatabasePool(
                store.location.database ?? .sqlite(path: store.folder.database), schema: next,
                copyPath: store.folder.upgradeCopy)
            #expect(try await site.count("reports WHERE title = 'changed'") == 1)

            let path = "\(store.folder.path)/before-upgrade/format-\(format).sqlite"
            let titles = try PortableDatabase.with(path: path, migrations: Migration.all) { db in
                try db.values("SELECT title FROM reports", as: String.self)
            }
            #expect(titles == [""])
            for isKept in [true, false] {
                site.server.advanceClock(by: .days(20))
                try await site.operations.housekeeping.sweep()
                #expect(FileManager.default.fileExists(atPath: path) == isKept)
            }
        }
    }
}
