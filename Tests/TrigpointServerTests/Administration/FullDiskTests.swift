import Foundation
import SystemSupport
import TestServer
import Testing
import TrigpointAPI

@testable import TrigpointServices
@testable import TrigpointStore

@Suite(.enabled(if: SmallDisk.isPossible, "this user may not mount a tmpfs"))
struct FullDiskTests {
    /// With no free space, writing the photo fails. With a little, the photo fits and the database commit fails.
    @Test(arguments: [0, 12_288])
    func refusesWritesLeavesNothingBehindAndRecovers(room: Int) async throws {
        let disk = try SmallDisk()
        defer { disk.remove() }
        try await Site.with {
            $0.location = StoreLocation(dataFolder: disk.path + "/data")
        } body: { site in
            let (owner, id, bytes) = (site.owner, Report.ID(), try photo(1).padded(to: 6000))
            let earlier = try await owner.submit()
            let upload = try await owner.beginUpload(length: bytes.count)
            try await site.finishJobs()
            let ballast = URL(filePath: disk.path + "/ballast")
            try Data(count: FileSystem.availableBytes(at: disk.path) - room).write(to: ballast)

            #expect(try await owner.post(ReportDraft(id: id), [bytes]).outcome == "507 storage_full")
            #expect(try await owner.append(bytes, to: upload, at: 0).outcome == "507 storage_full")
            #expect(try await owner.createUpload(length: 100_000).outcome == "507 storage_full")
            #expect(try await owner.reports() == [earlier])
            #expect(try await owner.get(earlier.photos[0].previewURL).status == 200)
            #expect(try await owner.offset(of: upload) == 0)
            try await waitUntil { try await site.server.files(in: "incoming").isEmpty }
            let kept = try await site.server.files(in: "originals") + site.server.files(in: "uploads")
            #expect(try Set(kept).isSubset(of: [photo(), bytes]))

            try FileManager.default.removeItem(at: ballast)
            try await owner.append(bytes, to: upload, at: 0)
            let report: Report = try await owner.put(id, uploads: [upload]).decoded()
            #expect(try await owner.get(report.photos[0].originalURL ?? "").body == bytes)
            #expect(try await owner.get(report.photos[0].previewURL).outcome == "200")
        }
    }

    @Test func anOwnerCanSignInAndEraseToMakeRoom() async throws {
        let disk = try SmallDisk(megabytes: 64)
        defer { disk.remove() }
        try await Site.with {
            ($0.location, $0.reserveBytes) = (StoreLocation(dataFolder: disk.path + "/data"), 4_000_000)
        } body: { site in
            let large = try await site.owner.submit(nil, [photo().padded(to: 10_000_000)])
            try await site.finishJobs()
            await site.store.checkpoint(shrinking: true)
            func fill() throws {
                let ballast = URL(filePath: "\(disk.path)/\(UUID())")
                try Data(count: FileSystem.availableBytes(at: disk.path)).write(to: ballast)
            }

            try fill()
            let owner = site.owner.using(token: try await site.signIn("owner").decoded(as: Session.self).token)
            #expect(try await owner.post(nil, [photo(1)]).outcome == "507 storage_full")
            try fill()
            try await owner.moveToBin(large)
            #expect(try await owner.emptyBin() == [1, 0])
            #expect(try await owner.post(nil, [photo(1)]).status == 201)
        }
    }
}

private struct SmallDisk {
    struct CannotMount: Error {}

    static let isPossible = (try? SmallDisk().remove()) != nil

    let path = FileManager.default.temporaryDirectory.appending(path: "small-disk-\(UUID())").path

    init(megabytes: Int = 16) throws {
        try FileSystem.createFolder(path)
        guard Self.run("/bin/mount", "-t", "tmpfs", "-o", "size=\(megabytes)m", "tmpfs", path) else {
            rmdir(path)
            throw CannotMount()
        }
    }

    func remove() {
        // Unmount lazily, because the database may not have been closed yet.
        if Self.run("/bin/umount", "--lazy", path) { rmdir(path) }
    }

    private static func run(_ program: String, _ arguments: String...) -> Bool {
        guard let process = try? Process.run(URL(filePath: program), arguments: arguments) else { return false }
        process.waitUntilExit()
        return process.terminationStatus == 0
    }
}
