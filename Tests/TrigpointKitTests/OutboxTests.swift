import FaultyProxy
import Foundation
import SystemSupport
import TestServer
import Testing

@testable import TrigpointKit

@Suite struct OutboxTests {
    @Test func aReopenedOutboxGoesOnInTheMiddleOfAPhoto() async throws {
        try await KitFixture.with { fixture in
            let photo = try fixture.photo(1, byteCount: 500_000)
            let draft = ReportDraft(id: Report.ID(), title: "Ditch", fields: ["depth": .number(1.5)])
            func firstLaunch() async throws -> [Outbox.Item] {
                let outbox = try await fixture.openOutbox()
                await #expect(throws: OutboxError.alreadyOpen) { try await fixture.openOutbox() }
                try await outbox.enqueue(draft, photos: [photo], to: fixture.destination)
                fixture.proxy.treat("PATCH", .cut(after: 200_000))
                try await outbox.sendOnce(in: fixture)
                return try await outbox.items()
            }
            let before = try await firstLaunch()
            _ = try fixture.file("outbox/photos/left-by-a-crash", Data([1]))

            let outbox = try await fixture.openOutbox()
            #expect(try await outbox.items() == before)
            #expect(fixture.copies.count == 1)
            try await outbox.sendOnce(in: fixture)
            #expect(fixture.proxy.requests("PATCH").map(\.uploadOffset) == [0, 200_000])
            #expect(try await fixture.reports().map(\.fields) == [draft.fields])
        }
    }

    @Test func retriesBackOffExponentiallyUntilTheTimeLimit() async throws {
        try await KitFixture.with { fixture in
            let outbox = try await fixture.openOutbox()
            try await outbox.enqueue(ReportDraft(), photos: [fixture.photo(1)], to: fixture.destination)
            fixture.proxy.setRule { _ in .answer(502) }
            try await outbox.send(using: fixture.client, options: .patience(.minutes(30)))

            #expect(fixture.clock.sleeps.count > 10)
            #expect(fixture.clock.sleeps.reduce(.zero, +) <= .minutes(30))
            for (index, sleep) in fixture.clock.sleeps.enumerated() {
                let nominal = min(Duration.seconds(1 << index), .minutes(5))
                #expect((nominal / 2...nominal).contains(sleep))
            }
            #expect(try await outbox.items().map(\.state) == [.waiting])
        }
    }

    @Test(arguments: [
        ["Retry-After": "120"],
        ["Retry-After": "Sun, 31 May 2026 14:32:00 GMT", "Date": "Sun, 31 May 2026 14:30:00 GMT"],
    ])
    func retryAfterHoldsBackEveryItem(headers: [String: String]) async throws {
        try await KitFixture.with { fixture in
            let outbox = try await fixture.openOutbox()
            for seed in 1...2 {
                try await outbox.enqueue(ReportDraft(), photos: [fixture.photo(seed)], to: fixture.destination)
            }
            fixture.proxy.treat("POST", .answer(429, headers: headers))
            var options = Outbox.SendOptions.patience(.minutes(1))
            options.parallelism = 1
            try await outbox.send(using: fixture.client, options: options)
            #expect(fixture.proxy.requests("POST").count == 1)

            try await outbox.send(using: fixture.client, options: .bounded)
            #expect(fixture.clock.sleeps == [.seconds(120)])
            #expect(try await fixture.reports().count == 2)
        }
    }

    @Test func aRefusedItemStaysWithItsReasonAndTheRestGoOn() async throws {
        try await KitFixture.with { fixture in
            let outbox = try await fixture.openOutbox()
            let project = Argument(.project, "demo")
            try await fixture.client.call(API.editProject, project, body: ProjectEdit(requiresTitle: true))
            let notes = try fixture.file("notes.jpg", Data("no picture".utf8))
            let untitled = try await outbox.enqueue(ReportDraft(), photos: [fixture.photo(1)], to: fixture.destination)
            let text = try await outbox.enqueue(ReportDraft(title: "A"), photos: [notes], to: fixture.destination)
            try await outbox.enqueue(ReportDraft(title: "B"), photos: [fixture.photo(2)], to: fixture.destination)

            try await outbox.send(using: fixture.client, options: .bounded)
            #expect(try await outbox.items().map(\.state) == [.refused, .refused, .sent])
            #expect(try await outbox.items().map(\.failure?.code) == [.invalidField, .notAPicture, nil])
            #expect(fixture.copies.count == 2)

            try await fixture.client.call(API.editProject, project, body: ProjectEdit(requiresTitle: false))
            try await outbox.retry(untitled.id)
            try await outbox.remove(text.id)
            try await outbox.send(using: fixture.client, options: .bounded)
            #expect(try await outbox.items().map(\.state) == [.sent, .sent])
            #expect(fixture.copies.isEmpty)
        }
    }

    @Test func itemsWaitForTheirOwnUserAndServer() async throws {
        try await KitFixture.with { fixture in
            let outbox = try await fixture.openOutbox()
            try await outbox.enqueue(ReportDraft(), photos: [fixture.photo(1)], to: fixture.destination)
            let admin = try await fixture.server.addUser("admin", isAdmin: true)
            try await outbox.send(using: Client(server: fixture.proxy.url, token: admin.token))
            try await outbox.send(using: Client(server: fixture.server.url, token: fixture.client.token))

            try await fixture.client.signOut()
            let problem = await #expect(throws: Problem.self) { try await outbox.send(using: fixture.client) }
            #expect(problem?.code == .signInRequired)
            #expect(try await outbox.items().map(\.state) == [.waiting])

            try await outbox.send(using: fixture.client.signedIn(as: "surveyor", password: TestServer.password))
            #expect(try await outbox.items().map(\.state) == [.sent])
        }
    }

    @Test func anExpiredUploadIsSentAgain() async throws {
        try await KitFixture.with { fixture in
            let (outbox, photo) = (try await fixture.openOutbox(), try fixture.photo(1))
            let id = try await outbox.enqueue(ReportDraft(), photos: [photo], to: fixture.destination).id
            fixture.proxy.treat("PUT", .answer(503))
            try await outbox.sendOnce(in: fixture)
            fixture.server.advanceClock(by: .days(2))
            try await outbox.sendOnce(in: fixture)
            #expect(try await fixture.originals(of: id) == [photo.bytes])
        }
    }

    @Test(arguments: ["GET", "PATCH"])
    func aFileThatChangesIsNeverSentUnderItsOldHash(changedAt method: String) async throws {
        try await KitFixture.with { fixture in
            let (outbox, photo) = (try await fixture.openOutbox(), try fixture.photo(1))
            let hashed = try HashedFile(File(reading: photo.url.path))
            try await outbox.enqueue(ReportDraft(), inPlace: hashed, to: fixture.destination)
            let edited = Data(try photo.bytes.dropLast() + [0])
            fixture.proxy.setRule { request in
                if request.method == method { try? edited.write(to: photo.url) }
                return .forward
            }
            try await outbox.sendOnce(in: fixture)
            #expect(try await outbox.items().map(\.state) == [.refused])
            #expect(try await fixture.reports().isEmpty)
            #expect(try photo.bytes == edited)
        }
    }

    @Test func cancellingLeavesTheItemWaiting() async throws {
        try await KitFixture.with { fixture in
            let outbox = try await fixture.openOutbox()
            let id = try await outbox.enqueue(ReportDraft(), photos: [fixture.photo(1)], to: fixture.destination).id
            let (arrivals, arrive) = AsyncStream.makeStream(of: Void.self)
            let release = DispatchSemaphore(value: 0)
            fixture.proxy.setRule { request in
                guard request.method == "PATCH" else { return .forward }
                arrive.finish()
                release.wait()
                return .cut(after: 0)
            }
            let sending = Task { [client = fixture.client] in try await outbox.send(using: client) }
            for await _ in arrivals {}
            #expect(try await outbox.item(id)?.state == .sending)
            sending.cancel()
            await #expect(throws: CancellationError.self) { try await sending.value }
            release.signal()
            #expect(try await outbox.item(id)?.state == .waiting)
        }
    }

    @Test func aFailedEnqueueLeavesNothingBehind() async throws {
        try await KitFixture.with { fixture in
            let (outbox, id) = (try await fixture.openOutbox(), Report.ID())
            let missing = PhotoFile(fixture.folder.appending(path: "missing.jpg"))
            await #expect(throws: SystemError.self) {
                try await outbox.enqueue(ReportDraft(), photos: [fixture.photo(1), missing], to: fixture.destination)
            }
            try await outbox.enqueue(ReportDraft(id: id), photos: [fixture.photo(1)], to: fixture.destination)
            await #expect(throws: OutboxError.idInUse(id)) {
                try await outbox.enqueue(ReportDraft(id: id), photos: [fixture.photo(2)], to: fixture.destination)
            }
            #expect(fixture.copies.count == 1)
        }
    }
}
