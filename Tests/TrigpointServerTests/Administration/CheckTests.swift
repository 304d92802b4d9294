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

struct CheckTests {
    @Test func listsMissingAndDamagedFilesAndUploadingAgainRepairsThem() async throws {
        try await Site.with { site in
            let photos = try (0..<3).map { try photo($0) }
            let report = try await site.owner.submit(nil, photos)
            try await site.finishJobs()
            var flipped = photos[1]
            flipped[flipped.count / 2] ^= 1
            try await site.store.files.remove(.original(SHA256Digest(of: photos[0])))
            try await site.replaceOriginal(photos[1], with: flipped)

            let outcome = try await site.administration.check()
            let expected = ["missing", "damaged"].enumerated().map { index, fault in
                "\(fault): \(StoredFile.original(SHA256Digest(of: photos[index]))) (photo-\(index + 1).jpg of report \(report.id) in fields)"
            }
            #expect(outcome.files == 3 && Set(outcome.faults) == Set(expected))

            try await site.owner.submit(nil, photos)
            #expect(try await site.administration.check().faults == [])
        }
    }

    @Test func findsWrongCountsAndRebuildsThem() async throws {
        try await Site.nearby { site in
            let (ada, post) = try await (site.join("ada"), site.owner.publish())
            try await ada.vote(1, on: post)
            try await ada.comment("Nice", on: post)
            let (store, right) = (try site.administration, try await site.owner.refetch(post))
            #expect(try await store.check().faults == [])

            try await site.store.write { db, _ in
                try db.run("DELETE FROM map_cells")
                try db.run("UPDATE reports SET up_votes = 7, comment_count = 7")
                try db.run("UPDATE projects SET stored_bytes = 7")
            }
            #expect(
                try await store.check().faults
                    == ["map", "votes", "comments", "storage"].map { "wrong count: the \($0) of fields" })
            try await store.rebuildCounts()
            #expect(try await store.check().faults == [])
            #expect(try await site.owner.refetch(post).reactions == right.reactions)
            #expect(try await site.owner.clusters().map(\.count) == [1])
            #expect(try await site.owner.feed().features.map(\.id) == [post.id])
        }
    }

    @Test func rebuildsPreviews() async throws {
        try await Site.with { site in
            try await site.owner.submit(nil, [photo { ($0.width, $0.height) = (900, 600) }])
            try await site.finishJobs()
            let pictures = try await Set(site.server.files(in: "pictures"))
            try await site.store.files.removeAll(StoredFile.pictures)

            let outcome = try await site.administration.rebuildPreviews(
                imagingWorkerCommand: site.server.options.imagingWorkerCommand)
            #expect(outcome.files == 1 && outcome.faults == [])
            let rebuilt = try await Set(site.server.files(in: "pictures"))
            #expect(rebuilt == pictures && pictures.count == 2)
        }
    }
}
