import Foundation
import TestServer
import Testing

@testable import TrigpointKit

@Suite struct SigningTests {
    private struct Signer: CaptureSigner {
        let key: TestKey
        var name: String { key.name }
        var publicKey: Data { Data(base64Encoded: key.publicKey) ?? Data() }

        func signature(of bytes: Data) throws -> Data { try key.signature(of: bytes) }
    }

    private func draft(of photo: PhotoFile, signedBy signer: Signer, in fixture: KitFixture) async throws -> ReportDraft
    {
        var capture = try await DeviceCapture.taken(
            photo.bytes, in: fixture.client.project("demo").id, by: fixture.destination.user)
        capture.sha256 = try await DeviceCapture.hash(of: photo)
        capture.tilt = .nan
        return ReportDraft(id: Report.ID(), captures: [try await signer.sign(capture)])
    }

    @Test func aReportQueuedOfflineEnrolsItsKeyAndRecordsWhenItWasSent() async throws {
        try await KitFixture.with { fixture in
            let (signer, photo) = (Signer(key: try TestKey()), try fixture.photo(1))
            let draft = try await draft(of: photo, signedBy: signer, in: fixture)
            func firstLaunch() async throws {
                try await fixture.openOutbox().enqueue(
                    draft, photos: [photo], to: fixture.destination, signedBy: signer)
            }
            try await firstLaunch()
            #expect(try await fixture.client.call(API.devices, Argument(.project, "demo")).items.isEmpty)

            fixture.clock.advance(by: .hours(2))
            try await fixture.openOutbox().send(using: fixture.client, options: .bounded)
            let report = try #require(await fixture.reports().first)
            let (signature, capture) = try (#require(report.photos[0].signature), #require(report.photos[0].capture))
            #expect(signature.status == .valid && signature.deviceName == "Test phone")
            #expect(signature.record == draft.captures?[0].record)
            #expect(capture.latitude == 52.375 && capture.tilt == nil)
            #expect(capture.clockErrorS.map { ($0 + 1800) / 3600 } == 2)
            #expect(try DeviceCapture.hash(of: photo.bytes) == report.photos[0].sha256)
        }
    }

    @Test func aKeyThatCannotBeEnrolledDoesNotKeepThePhotoBack() async throws {
        try await KitFixture.with { fixture in
            let (signer, photo) = (Signer(key: try TestKey()), try fixture.photo(1))
            let admin = try await Client(
                server: fixture.server.url, token: fixture.server.addUser("admin", isAdmin: true).token)
            #expect(try await admin.enrol(signer, in: "demo").user.name == "admin")

            let outbox = try await fixture.openOutbox()
            try await outbox.enqueue(
                draft(of: photo, signedBy: signer, in: fixture), photos: [photo], to: fixture.destination,
                signedBy: signer)
            try await outbox.send(using: fixture.client, options: .bounded)
            #expect(try await fixture.reports().map { $0.photos[0].signature?.status } == [.unrecognised])
        }
    }
}
