import Cryptography
import Database
import Foundation
import TestPictures
import TestServer
import Testing
import TrigpointAPI

@testable import TrigpointOperations
@testable import TrigpointServices
@testable import TrigpointStore

struct BackupTests {
    /// Runs `body` against a server on a restored copy.
    private func restoring(_ backup: Backup, of site: Site, body: (TestClient) async throws -> Void) async throws {
        let folder = site.scratchPath("restored-\(UUID())")
        #expect(try await backup.restore(to: folder).faults == [])
        #expect(try await Administration(dataFolder: folder).check().faults == [])
        try await TestServer.with {
            $0.location = StoreLocation(dataFolder: folder)
        } body: {
            try await body(site.owner.at($0))
        }
    }

    @Test func aRestoredStoreHasTheSameReportsPhotosSearchAndKeys() async throws {
        try await Site.with { site in
            let report = try await site.owner.submit(ReportDraft(title: "Béton 中", latitude: 52, longitude: 4))
            let key = try await site.store.privateKey(for: .evidence)
            let backup = Backup(path: site.scratchPath("backup"))
            #expect(try await backup.update(from: site.administration).copied == 1)

            try await restoring(backup, of: site) { owner in
                let found = try await owner.reports("q=beton")
                #expect(found == [report])
                #expect(try await owner.original(of: report) == photo())
                #expect(try await owner.get(report.photos[0].thumbnailURL).status == 200)
                #expect(try await owner.clusters().map(\.count) == [1])
                #expect(try await owner.post(nil, [photo(1)]).status == 201)
            }
            _ = try await backup.restore(to: site.scratchPath("keys"))
            #expect(
                try await Administration(dataFolder: site.scratchPath("keys")).store.privateKey(for: .evidence) == key)
        }
    }

    @Test func laterRunsCopyOnlyWhatIsNewAndPruningDropsErasedFilesAtOnce() async throws {
        try await Site.with { site in
            let (backup, store) = (Backup(path: site.scratchPath("backup")), try site.administration)
            let first = try await site.owner.submit(nil, [photo(1), photo(2)])
            _ = try await backup.update(from: store)
            try await site.owner.submit(nil, [photo(3)])
            let second = try await backup.update(from: store)
            #expect(try (second.files, second.copied, second.copiedBytes) == (3, 1, photo(3).count))

            try await site.owner.moveToBin(first)
            try await site.owner.emptyBin()
            for (isPruning, counts) in [(false, [3, 2, 0]), (true, [2, 0, 2]), (false, [3, 0, 0])] {
                let outcome = try await backup.update(from: store, pruning: isPruning)
                #expect([outcome.generations, outcome.surplus, outcome.removed] == counts)
            }
        }
    }

    @Test func aBackupDuringUploadsHoldsEveryReportAcknowledgedBeforeIt() async throws {
        try await Site.with { site in
            let owner = site.owner
            let uploading = Task {
                do {
                    for seed in 0... {
                        try Task.checkCancellation()
                        try await owner.submit(nil, [photo(seed)])
                    }
                } catch {
                    #expect(Task.isCancelled, "\(error) \(site.server.log)")
                }
            }
            try await waitUntil { try await site.count("reports") > 2 }
            let (before, backup) = (try await owner.reports(), Backup(path: site.scratchPath("backup")))
            #expect(try await backup.update(from: site.administration).faults == [])
            uploading.cancel()
            await uploading.value

            try await restoring(backup, of: site) { owner in
                let restored = try await owner.allReports()
                #expect(Set(before.map(\.id)).isSubset(of: restored.map(\.id)))
            }
        }
    }

    @Test func nothingIsEverOverwritten() async throws {
        try await Site.with { site in
            try await site.owner.submit()
            let (backup, folder) = (Backup(path: site.scratchPath("backup")), site.scratchPath("restored"))
            await #expect(throws: StoreError.self) { try await backup.restore(to: folder) }
            _ = try await (backup.update(from: site.administration), backup.restore(to: folder))

            await #expect(throws: StoreError.self) { try await backup.restore(to: folder) }
            await #expect(throws: StoreError.self) {
                try await Backup(path: folder).update(from: site.administration)
            }
            await #expect(throws: StoreError.self) {
                try await backup.update(from: Administration(dataFolder: site.scratchPath("other")))
            }
            #expect(throws: StoreError.self) { try Administration(dataFolder: site.scratchPath("backup")) }
        }
    }

    @Test func anOlderCopyOfTheStoreCannotReplaceANewerBackup() async throws {
        try await Site.with { site in
            let backup = Backup(path: site.scratchPath("backup"))
            _ = try await (backup.update(from: site.administration), backup.restore(to: site.scratchPath("old")))
            try await site.owner.submit()
            _ = try await backup.update(from: site.administration)
            await #expect(throws: StoreError.self) {
                try await backup.update(from: Administration(dataFolder: site.scratchPath("old")), pruning: true)
            }
            #expect(try await backup.restore(to: site.scratchPath("new")).files == 1)
        }
    }

    @Test func damageInABackupIsRefusedOrRepaired() async throws {
        try await Site.with { site in
            try await site.owner.submit()
            let (path, store) = (site.scratchPath("backup"), try site.administration)
            _ = try await Backup(path: path).update(from: store)
            for text in ["", "no database"] {
                try Data(text.utf8).write(to: URL(filePath: "\(path)/backup.sqlite"))
                await #expect(throws: StoreError.self) {
                    try await Backup(path: path).restore(to: site.scratchPath("restored"))
                }
            }
            try Data(photo().reversed()).write(
                to: URL(filePath: "\(path)/\(StoredFile.original(SHA256Digest(of: photo())))"))
            #expect(try await Backup(path: path).update(from: store, verifying: true).copied == 1)
            #expect(try await Backup(path: path).restore(to: site.scratchPath("restored")).faults == [])
        }
    }

    @Test func aDamagedOriginalNeverReplacesItsGoodCopy() async throws {
        try await Site.with { site in
            let (report, backup) = (try await site.owner.submit(), Backup(path: site.scratchPath("backup")))
            _ = try await backup.update(from: site.administration)
            try await site.replaceOriginal(photo(), with: photo(1))
            _ = try await backup.update(from: site.administration)
            try await restoring(backup, of: site) { owner in
                let bytes = try await owner.original(of: report)
                #expect(try bytes == photo())
            }

            let fresh = try await Backup(path: site.scratchPath("fresh")).update(from: site.administration)
            #expect(fresh.copied == 0 && fresh.faults.count == 1)
        }
    }
}
