import Cryptography
import Database
import Foundation
import TestServer
import Testing
import TrigpointAPI

@testable import TrigpointOperations
@testable import TrigpointServices
@testable import TrigpointStore

struct DamageTests {
    @Test func aDamagedOriginalIsNeitherServedNorExported() async throws {
        try await Site.with { site in
            let report = try await site.owner.submit()
            try await site.finishJobs()
            var flipped = try photo()
            flipped[flipped.count / 2] ^= 1
            try await site.replaceOriginal(photo(), with: flipped)

            let reply = try await site.owner.get(report.photos[0].originalURL ?? "")
            #expect(reply.outcome == "500 file_damaged" && reply.problem?.mayRetry == false)
            let name = StoredFile.original(try SHA256Digest(of: photo()))
            #expect(site.server.log.contains { $0.contains("\(name) is damaged") })
            for format in ["zip", "evidence", "archive"] {
                // A download that has already begun is aborted.
                #expect((try? await site.owner.get("\(project)/export?format=\(format)"))?.status != 200, "\(format)")
            }
            // Mail and the image decoders read originals through `fetch`.
            await #expect(throws: DamagedFile.self) { try await site.store.files.fetch(name) }
        }
    }

    @Test func aDamagedPieceOfAnUploadIsAskedForAgain() async throws {
        try await Site.with { site in
            let upload = try await site.owner.upload(photo())
            let (file, piece) = try await (IncomingFile(in: site.store.folder), site.store.files.list("uploads/")[0])
            try await file.append(Array(photo(1)))
            try await file.keep(as: piece, in: site.store.files)
            #expect(try await site.owner.put(Report.ID(), uploads: [upload]).problem?.code == .uploadUnavailable)
            #expect(try await site.owner.offset(of: upload) == nil)
        }
    }

    @Test(arguments: ["header", "table", "file"])
    func healthFailsOnADatabaseThatHasLostIts(part: String) async throws {
        try await Site.with(useEmbeddedStore) { site in
            #expect(try await site.owner.get("/healthz").status == 200)
            await site.store.checkpoint(shrinking: true)
            let (path, place) = (site.store.folder.database, try await site.pageLocation(ofTable: "projects"))
            if part == "file" {
                try FileManager.default.removeItem(atPath: path)
            } else {
                let file = try FileHandle(forUpdating: URL(filePath: path))
                try file.seek(toOffset: part == "table" ? UInt64(place.page * place.size) : 0)
                try file.write(contentsOf: Data(count: place.size * (part == "table" ? 1 : 8)))
            }
            #expect(try await site.server.stranger.get("/healthz").outcome == "503 unavailable")
        }
    }

    @Test(arguments: ["missing", "cut to nothing", "new"])
    func originalsAreNotGivenANewStoreWhenTheDatabaseIs(state: String) async throws {
        try await Site.with { site in
            try await site.owner.submit()
            let (backup, folder) = (Backup(path: site.scratchPath("backup")), site.scratchPath("lost"))
            _ = try await (backup.update(from: site.administration), backup.restore(to: folder))
            let database = URL(filePath: "\(folder)/trigpoint.sqlite")
            try FileManager.default.removeItem(at: database)
            if state == "cut to nothing" { try Data().write(to: database) }
            if state == "new" { try PortableDatabase.with(path: database.path, migrations: Migration.all) { _ in } }

            #expect(throws: StoreError.self) { try Administration(dataFolder: folder) }
            await #expect(throws: StoreError.self) {
                try await TestServer.with({ $0.location = StoreLocation(dataFolder: folder) }, body: { _ in })
            }
            _ = try await backup.restore(to: folder)
            #expect(try await Administration(dataFolder: folder).check().files == 1)
        }
    }
}
