import Foundation
import TestServer
import Testing
import TrigpointAPI

@testable import TrigpointServices
@testable import TrigpointStore

struct DeviceTests {
    @Test func aKeyBelongsToOneUserAndStaysRevoked() async throws {
        try await Site.with(over: .inProcess) { site in
            let phone = try await Phone(at: site)
            #expect(try await phone.user.enrol(phone.key).status == 200)
            #expect(try await site.owner.enrol(phone.key).outcome == "409 key_taken public_key")
            #expect(try await site.owner.enrol(TestKey()).status == 201)

            for _ in 1...2 {
                #expect(try await site.owner.call("DELETE", "\(project)/devices/\(phone.device.id)").status == 204)
            }
            #expect(
                try await site.newSignIn(of: "contributor").enrol(phone.key).decoded(as: Device.self).revokedAt != nil)
            let devices = try await site.owner.items(Device.self, at: "\(project)/devices")
            #expect(devices.map(\.user.name) == ["owner", "contributor"])
            let events = try await site.owner.items(Event.self, at: "\(project)/events")
            #expect(events.prefix(3).map(\.action) == [.deviceRevoked, .deviceEnrolled, .deviceEnrolled])
            #expect(try await site.owner.browser.get("/projects/fields/devices").text.contains("Revoked on"))
        }
    }

    @Test func onlyPointsOfP256AreKeys() async throws {
        try await Site.with(over: .inProcess) { site in
            var offCurve = try #require(Data(base64Encoded: TestKey().publicKey))
            offCurve[90] ^= 1
            let others = try ["P-384", "secp256k1"].map { try TestKey(curve: $0).publicKey }
            for key in others + ["", "not base64", offCurve.base64EncodedString()] {
                let reply = try await site.owner.send(
                    API.enrolDevice, DeviceEnrolment(name: "Phone", publicKey: key), Argument(.project, "fields"))
                #expect(reply.outcome == "422 invalid_field public_key")
            }
        }
    }

    @Test func revokingADeviceMakesRoomUnderTheLimit() async throws {
        try await Site.with(over: .inProcess) { site in
            let phone = try await Phone(at: site)
            for _ in 1..<Devices.maxPerUser { try await phone.user.enrol(TestKey()) }
            #expect(try await phone.user.enrol(TestKey()).outcome == "409 limit_reached")
            #expect(try await phone.user.enrol(phone.key).status == 200)
            try await site.owner.call("DELETE", "\(project)/devices/\(phone.device.id)")
            #expect(try await site.newSignIn(of: "contributor").enrol(TestKey()).status == 201)
        }
    }

    @Test func revokingADeviceEndsItsSignInAndNoOther() async throws {
        try await Site.with(over: .inProcess) { site in
            let script = try await site.addMember(.contributor)
            let (first, again, tablet) = try await (
                site.newSignIn(of: "contributor"), site.newSignIn(of: "contributor"), site.newSignIn(of: "contributor")
            )
            let key = try TestKey()
            let lost: Device = try await first.enrol(key).decoded()
            try await first.call("DELETE", "\(api)/session")
            try await again.enrol(key)
            try await tablet.enrol(TestKey())
            try await site.owner.call("DELETE", "\(project)/devices/\(lost.id)")
            #expect(try await again.enrol(TestKey()).status == 401)
            #expect(try await [tablet.get(project).status, script.get(project).status] == [200, 200])
        }
    }

    @Test func aDeviceFromBeforeTheUpgradeEndsEverySignInThatItMightHold() async throws {
        try await Site.with(over: .inProcess) { site in
            try await site.addMember(.contributor)
            let (phone, tablet) = try await (site.newSignIn(of: "contributor"), site.newSignIn(of: "contributor"))
            let lost: Device = try await phone.enrol(TestKey()).decoded()
            try await site.store.write { db, _ in try db.run("UPDATE devices SET sign_in_id = NULL") }
            try await tablet.enrol(TestKey())
            try await site.owner.call("DELETE", "\(project)/devices/\(lost.id)")
            #expect(try await [phone.get(project).status, tablet.get(project).status] == [401, 200])
        }
    }
}
