import Cryptography
import Database
import Foundation
import TestServer
import Testing
import TrigpointAPI

@testable import TrigpointOperations
@testable import TrigpointStore

struct BackupGenerationTests {
    @Test func aFlippedBitInTheLiveDatabaseLeavesTheBackupAsItWas() async throws {
        try await Site.with(useEmbeddedStore) { site in
            let (report, backup) = (try await site.owner.submit(), Backup(path: site.scratchPath("backup")))
            try await site.finishJobs()
            _ = try await backup.update(from: site.administration)
            let good = try Data(contentsOf: URL(filePath: backup.generations.newest))
            await site.server.stop()
            await site.store.checkpoint(shrinking: true)
            try await site.flipBit(of: report.photos[0].id.description, inTable: "photos")

            await #expect(throws: StoreError.self) { try await backup.update(from: site.administration) }
            #expect(try Data(contentsOf: URL(filePath: backup.generations.newest)) == good)
            #expect(try await backup.restore(to: site.scratchPath("restored")).faults == [])
        }
    }

    @Test func anErasedFileStaysForAsLongAsAKeptGenerationNamesIt() async throws {
        try await Site.with { site in
            let (backup, store) = (Backup(path: site.scratchPath("backup")), try site.administration)
            let report = try await site.owner.submit()
            _ = try await backup.update(from: store, keeping: 2)
            try await site.owner.moveToBin(report)
            try await site.owner.emptyBin()
            _ = try await backup.update(from: store, keeping: 2)

            let earlier = try await Backup(path: backup.generations.paths()[1]).restore(to: site.scratchPath("earlier"))
            #expect(earlier.files == 1 && earlier.faults == [])
            #expect(try await backup.restore(to: site.scratchPath("newest")).files == 0)

            let outcome = try await backup.update(from: store, keeping: 2)
            #expect(try outcome.removed == 1 && backup.generations.paths().count == 2)
            #expect(try await backup.files.list(StoredFile.originals) == [])
        }
    }

    @Test func aChangedValueInTheNewestGenerationIsNoticedAndAnEarlierOneOffered() async throws {
        try await Site.with { site in
            let (backup, store) = (Backup(path: site.scratchPath("backup")), try site.administration)
            try await site.owner.submit(ReportDraft(title: "North Gate"))
            for _ in 1...2 { _ = try await backup.update(from: store) }
            let paths = try backup.generations.paths()
            var bytes = try Data(contentsOf: URL(filePath: paths[0]))
            bytes[try #require(bytes.range(of: Data("North Gate".utf8))).lowerBound] ^= 1
            try bytes.write(to: URL(filePath: paths[0]))

            let refusal = await #expect(throws: StoreError.self) {
                try await backup.restore(to: site.scratchPath("new"))
            }
            #expect(refusal?.description.contains(paths[1]) == true)
            let outcome = try await backup.update(from: store)
            #expect(outcome.damagedGenerations == 1 && outcome.generations == 2)
        }
    }

    @Test func anOrdinaryRunRepairsAnOlderFile() async throws {
        try await Site.with { site in
            let (backup, store) = (Backup(path: site.scratchPath("backup")), try site.administration)
            try await site.owner.submit()
            _ = try await backup.update(from: store)
            let copy = URL(filePath: "\(backup.path)/\(StoredFile.original(try SHA256Digest(of: photo())))")
            try Data(photo().reversed()).write(to: copy)
            #expect(try await backup.update(from: store).copied == 1)
            #expect(try Data(contentsOf: copy) == photo())
        }
    }

    @Test func eachRunVerifiesOnlyPartOfALargeBackup() async throws {
        try await Site.with { site in
            let (backup, store) = (Backup(path: site.scratchPath("backup")), try site.administration)
            let report = try await site.owner.submit()
            try await site.store.write { db, _ in try db.run("UPDATE originals SET byte_count = 2000000000") }
            _ = try await backup.update(from: store)
            let batch = try #require(report.photos[0].sha256.flatMap { Int($0.prefix(2), radix: 16) })
            #expect(backup.generations.manifest?.nextShelf == max(batch + 1, 9))
        }
    }

    @Test func aStoreIsNotMistakenForAnOlderCopyAfterAProjectIsDeleted() async throws {
        try await Site.with { site in
            let (backup, store) = (Backup(path: site.scratchPath("backup")), try site.administration)
            let admin = try await site.caller(site.server.addUser("admin", isAdmin: true))
            try await site.operations.samples.add(as: admin)
            _ = try await backup.update(from: store)
            try await site.operations.samples.remove(withAdditions: true, as: admin)
            #expect(try await backup.update(from: store).generations == 2)
        }
    }
}

extension Site {
    /// Flips a bit in the first byte of `text` in the database file. The table must fit on one page.
    func flipBit(of text: String, inTable table: String) async throws {
        let (page, size) = try await pageLocation(ofTable: table)
        let file = try FileHandle(forUpdating: URL(filePath: store.folder.database))
        try file.seek(toOffset: UInt64(page * size))
        var bytes = try #require(try file.read(upToCount: size))
        bytes[try #require(bytes.range(of: Data(text.utf8))).lowerBound] ^= 1
        try file.seek(toOffset: UInt64(page * size))
        try file.write(contentsOf: bytes)
    }

    /// Returns the index of the table's first page in the database file, and the page size.
    func pageLocation(ofTable table: String) async throws -> (page: Int, size: Int) {
        try await store.read { db in
            try (
                db.value("SELECT rootpage - 1 FROM sqlite_schema WHERE name = \(table)") ?? 0,
                db.value("PRAGMA page_size") ?? 0
            )
        }
    }
}
