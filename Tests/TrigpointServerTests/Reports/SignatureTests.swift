import Cryptography
import Foundation
import TestServer
import Testing
import TrigpointAPI

struct SignatureTests {
    @Test func membersGetTheExactRecordAndThePublicNothing() async throws {
        try await Site.with(preset: "litter") { site in
            let (phone, picture) = (try await Phone(at: site), try photo())
            let text = try phone.sign(picture).record.dropLast() + ",\n \"note\": \"e\u{301} \\u00e9 \\/\"}\r\n"
            let capture = try phone.key.signed(text: String(text))
            let report = try await phone.send(picture, capture, ReportDraft(title: "Cans"))
            let signature = try #require(report.photos[0].signature)
            #expect(signature.status == .valid)
            #expect(signature.record?.utf8.elementsEqual(text.utf8) == true)
            #expect([signature.signature, signature.publicKey] == [capture.signature, capture.publicKey])
            #expect([signature.signer?.name, signature.deviceName] == ["contributor", "Test phone"])
            #expect(try await phone.user.page(of: report).contains("Signed by contributor on “Test phone”"))

            for path in [report.path, "/projects/fields/reports/\(report.id)"] {
                let reply = try await site.server.stranger.get(path)
                #expect(
                    reply.status == 200 && !reply.body.containsText("signature")
                        && !reply.body.containsText("Test phone"))
            }
        }
    }

    @Test func oneChangedByteOrDigitFailsVerification() async throws {
        try await Site.with { site in
            let (phone, picture) = (try await Phone(at: site), try photo() + [0])
            let capture = try phone.sign(picture)
            #expect(try await phone.status(picture, capture) == .valid)
            #expect(try await phone.status(picture.dropLast() + [1], capture) == .invalid)

            var moved = capture
            moved.record = capture.record.replacing("4.875", with: "4.876")
            let report = try await phone.send(picture, moved)
            #expect(report.photos[0].signature?.status == .invalid)
            #expect(report.photos[0].signature?.signer == nil)
            #expect(try await phone.user.page(of: report).contains("The signature check failed"))
        }
    }

    @Test func aKeyCountsOnlyForItsUserItsProjectAndUntilItIsRevoked() async throws {
        try await Site.with { site in
            let (phone, picture) = (try await Phone(at: site), try photo())
            #expect(try await phone.status(picture, TestKey().signed(phone.capture(of: picture))) == .unrecognised)
            #expect(try await phone.status(picture, phone.sign(picture) { $0.authorID = User.ID() }) == .unrecognised)
            #expect(try await phone.status(picture, phone.sign(picture) { $0.projectID = .init() }) == .unrecognised)

            let before = try await phone.send(picture, phone.sign(picture))
            try await site.owner.call("DELETE", "\(project)/devices/\(phone.device.id)")
            let user = try await site.newSignIn(of: "contributor")
            let after = try await user.submit(ReportDraft(captures: [phone.sign(picture)]), [picture])
            #expect(after.photos[0].signature?.status == .revoked)
            #expect(try await user.refetch(before).photos[0].signature?.status == .valid)
        }
    }

    @Test func aPhotoIsAcceptedEvenIfItsCaptureIsMissingOrInvalid() async throws {
        try await Site.with { site in
            let (phone, picture) = (try await Phone(at: site), try photo())
            let good = try phone.sign(picture)
            #expect(try await phone.user.submit().photos[0].signature?.status == .unsigned)
            #expect(try await phone.status(picture, SignedCapture(record: good.record)) == .unsigned)

            let records = [
                "", "[]", "{}", "\0", String(repeating: "[", count: 9000),
                good.record + String(repeating: " ", count: 16_000),
            ]
            let signatures = ["", "?", Data(count: 64).base64EncodedString(), String(repeating: "/", count: 86) + "=="]
            let bad =
                try records.map(phone.key.signed(text:))
                + signatures.map { SignedCapture(record: good.record, signature: $0, publicKey: good.publicKey) }
                + [nil, "AAAA"].map { SignedCapture(record: good.record, signature: good.signature, publicKey: $0) }
            for capture in bad { #expect(try await phone.status(picture, capture) == .invalid) }
        }
    }

    @Test func aRetryMustHaveTheSameCapturesButNotTheSameSendingTime() async throws {
        try await Site.with { site in
            let (phone, picture, id) = (try await Phone(at: site), try photo(), Report.ID())
            var draft = ReportDraft(id: id, captures: [try phone.sign(picture)], sentAt: .now)
            draft.uploads = [try await phone.user.upload(picture)]
            let first = try await phone.user.send(
                API.putReport, draft, Argument(.project, "fields"), Argument(.report, id))
            #expect(try first.decoded(as: Report.self).photos[0].signature?.status == .valid)

            (draft.uploads, draft.sentAt) = (nil, .now + .hours(1))
            #expect(try await phone.user.post(draft, [picture]).status == 200)
            #expect(try await phone.user.post(draft, [picture, picture]).outcome == "422 invalid_field captures")
            draft.captures = [try phone.sign(picture) { $0.tilt = 10 }]
            #expect(try await phone.user.post(draft, [picture]).outcome == "409 report_id_reused")
        }
    }

    /// One signature in 128 has a number that starts with a zero byte, which DER writes differently.
    @Test func signaturesOfEveryLengthVerify() throws {
        let signer = try TestKey()
        let key = try #require(P256PublicKey(base64: signer.publicKey))
        for message in (0..<1500).map({ Array("\($0)".utf8) }) {
            #expect(key.verifies(Array(try signer.signature(of: Data(message))), of: message))
        }
    }
}
