import Cryptography
import FaultyProxy
import Foundation
import Synchronization
import TestPictures
import Testing

@testable import TrigpointKit

@Suite struct FieldScenarioTests {
    @Test func aDroppedReplyAndADoubleTapMakeOneReport() async throws {
        try await KitFixture.with { fixture in
            let (outbox, photo) = (try await fixture.openOutbox(), try fixture.photo(1))
            let draft = ReportDraft(id: Report.ID(), title: "Broken gate")
            try await outbox.enqueue(draft, photos: [photo], to: fixture.destination)
            try await outbox.enqueue(draft, photos: [photo], to: fixture.destination)
            #expect(fixture.copies.count == 1)

            fixture.proxy.treat("PUT", .dropReply)
            async let first: Void = outbox.send(using: fixture.client, options: .bounded)
            async let second: Void = outbox.send(using: fixture.client, options: .bounded)
            _ = try await (first, second)

            #expect(try await fixture.reports().map(\.id) == [draft.id])
            #expect(try await outbox.items().map(\.state) == [.sent])
            #expect(fixture.proxy.requests("PUT").count == 2)
            #expect(fixture.proxy.uploadedBytes == (try photo.bytes.count))
        }
    }

    @Test func theCopyOutlastsAServerErrorAndAWiFiLoginPage() async throws {
        try await KitFixture.with { fixture in
            let (outbox, photo) = (try await fixture.openOutbox(), try fixture.photo(1))
            let bytes = try photo.bytes
            let id = try await outbox.enqueue(ReportDraft(), photos: [photo], to: fixture.destination).id
            try FileManager.default.removeItem(at: photo.url)

            fixture.proxy.treat("PUT", .answer(500), .answer(200))
            for status in [500, 200] {
                try await outbox.sendOnce(in: fixture)
                let item = try #require(try await outbox.item(id))
                #expect(item.state == .waiting)
                #expect(item.failure?.description.contains("HTTP \(status), text/html") == true)
                #expect(fixture.copies.count == 1)
            }
            try await outbox.sendOnce(in: fixture)
            #expect(try await fixture.originals(of: id) == [bytes])
            #expect(fixture.copies.isEmpty)
        }
    }

    @Test func aReceiptThatListsOtherPhotosLeavesTheItemWaiting() async throws {
        try await KitFixture.with { fixture in
            let outbox = try await fixture.openOutbox()
            let other = try await outbox.enqueue(ReportDraft(), photos: [fixture.photo(1)], to: fixture.destination).id
            try await outbox.sendOnce(in: fixture)
            let id = try await outbox.enqueue(ReportDraft(), photos: [fixture.photo(2)], to: fixture.destination).id
            let receipt = String(decoding: try JSONEncoder().encode(await fixture.reports()[0]), as: UTF8.self)

            fixture.proxy.treat("PUT", .answer(201, body: receipt.replacing("\(other)", with: "\(id)")))
            try await outbox.sendOnce(in: fixture)
            #expect(try await outbox.item(id)?.state == .waiting)
            #expect(fixture.copies.count == 1)
        }
    }

    @Test func onlyThePhotoThatFailedIsSentAgain() async throws {
        try await KitFixture.with { fixture in
            let (outbox, photos) = (try await fixture.openOutbox(), try (1...3).map { try fixture.photo($0) })
            let id = try await outbox.enqueue(ReportDraft(), photos: photos, to: fixture.destination).id

            fixture.proxy.treat("PATCH", .forward, .answer(500))
            try await outbox.sendOnce(in: fixture)
            let item = try #require(try await outbox.item(id))
            #expect(item.photos.map(\.state) == [.sent, .waiting, .sent])
            #expect(item.photos.map { $0.failure != nil } == [false, true, false])

            try await outbox.sendOnce(in: fixture)
            let paths = fixture.proxy.requests("PATCH").map(\.path)
            #expect(paths.count == 4 && paths.last == paths[1])
            #expect(try await fixture.originals(of: id) == photos.map { try $0.bytes })
        }
    }

    @Test func aLargePhotoFitsAProxysBodyLimitAndResumesAfterACut() async throws {
        try await KitFixture.with { fixture in
            let (size, cut) = (8_000_000, 4_800_000)
            let (outbox, photo) = (try await fixture.openOutbox(), try fixture.photo(1, byteCount: size))
            let id = try await outbox.enqueue(ReportDraft(), photos: [photo], to: fixture.destination).id
            fixture.proxy.setRule { request in
                if request.byteCount > 1_000_000 { return .answer(413) }
                let spansCut = request.uploadOffset < cut && cut < request.uploadOffset + request.byteCount
                return spansCut ? .cut(after: cut - request.uploadOffset) : .forward
            }

            let progress = Mutex<Set<Int>>([])
            try await outbox.send(using: fixture.client, options: .bounded) { item in
                progress.withLock { _ = $0.insert(item.sentByteCount) }
            }
            #expect(fixture.proxy.requests("PATCH").contains { $0.uploadOffset == cut })
            #expect(fixture.proxy.uploadedBytes == size)
            #expect(progress.withLock { $0.isSuperset(of: [0, cut, size]) })
            #expect(try await fixture.originals(of: id) == [photo.bytes])
        }
    }

    /// An HTTP library that retried the request by itself, from the middle of its body, would corrupt the photo.
    @Test func aConnectionCutBeforeTheFirstByteDoesNotCorruptThePhoto() async throws {
        try await KitFixture.with { fixture in
            let (outbox, photo) = (try await fixture.openOutbox(), try fixture.photo(1, byteCount: 3_000_000))
            let id = try await outbox.enqueue(ReportDraft(), photos: [photo], to: fixture.destination).id
            fixture.proxy.treat("PATCH", .cut(after: 0), .cut(after: 0))
            try await outbox.send(using: fixture.client, options: .bounded)
            #expect(fixture.clock.sleeps.count == 2)
            #expect(try await fixture.originals(of: id) == [photo.bytes])
        }
    }

    @Test func theSameBytesUnderANewIDShareTheStoredFile() async throws {
        try await KitFixture.with { fixture in
            let (outbox, photo) = (try await fixture.openOutbox(), try fixture.photo(1))
            for _ in 1...2 { try await outbox.enqueue(ReportDraft(), photos: [photo], to: fixture.destination) }
            try await outbox.sendOnce(in: fixture)
            #expect(try await fixture.reports().count == 2)
            #expect(try await fixture.server.files(in: "originals").count == 1)
        }
    }

    @Test func twoPhotosOfTheSameSecondAreTwoPhotos() async throws {
        try await KitFixture.with { fixture in
            let (outbox, project) = (try await fixture.openOutbox(), try await fixture.client.project("demo"))
            for seed in 1...2 {
                var picture = TestPicture(seed: seed)
                picture.takenLocal = "2023:12:30 23:04:21"
                let photo = try fixture.file("burst.jpg", picture.data())
                let digest = SHA256Digest(of: try photo.bytes)
                let id = Report.ID(project: project.id, user: fixture.destination.user, photo: digest)
                try await outbox.enqueue(ReportDraft(id: id), photos: [photo], to: fixture.destination)
            }
            try await outbox.sendOnce(in: fixture)
            #expect(try await fixture.reports().count == 2)
        }
    }

    @Test func theRecipeForDerivedIDsIsFrozen() throws {
        let id = try Report.ID(
            project: #require(Project.ID("00000000-0000-4000-8000-000000000001")),
            user: #require(User.ID("00000000-0000-4000-8000-000000000002")), photo: SHA256Digest(of: "photo"))
        #expect(id.description == "ccabd87f-1c8a-8412-b5b8-f93b64663374")
    }
}
