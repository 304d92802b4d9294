import Cryptography
import Foundation
import TestServer
import Testing
import TrigpointAPI

@testable import TrigpointServices
@testable import TrigpointStore

struct CaptureTests {
    private func pictureWithExif() throws -> Data {
        try photo {
            ($0.latitude, $0.longitude, $0.heading, $0.takenLocal, $0.make) = (
                10, 20, 90, "2020:01:02 03:04:05", "Acme"
            )
        }
    }

    @Test func aTakenPhotoIsDescribedByItsRecordAndAPickedOneByItsExif() async throws {
        try await Site.with { site in
            let (phone, picture) = (try await Phone(at: site), try pictureWithExif())
            let report = try await phone.send(picture, phone.sign(picture))
            let taken = try #require(report.photos[0].capture)
            #expect(
                [taken.latitude, taken.accuracyM, taken.altitude, taken.heading, taken.tilt] == [
                    52.375, 4, 43.5, 0, 80,
                ])
            #expect([taken.positionSource, taken.timeSource, report.positionSource] == [.device, .device, .device])
            #expect(taken.takenLocal?.description == "2026-05-31T14:30:00" && taken.utcOffsetSource == .recorded)
            #expect(taken.cameraMake == "Acme" && taken.fix?.latitude == 52.37502 && taken.brokenRules == [])
            let page = try await phone.user.page(of: report)
            for words in ["Taken in the app", "centroid of 20 samples", "52.37502° N", "10° below the horizon"] {
                #expect(page.contains(words))
            }

            let other = try await phone.send(picture, phone.sign(picture) { $0.method = .picked })
            let picked = try #require(other.photos[0].capture)
            #expect([picked.latitude, picked.heading, picked.tilt] == [10, 90, nil] && picked.positionSource == .exif)
            #expect(picked.takenLocal?.description == "2020-01-02T03:04:05" && picked.deviceTime == taken.deviceTime)
        }
    }

    @Test func invalidRecordValuesFallBackToExif() async throws {
        try await Site.with { site in
            let (phone, picture) = (try await Phone(at: site), try pictureWithExif())
            let record = """
                {"sha256":"\(SHA256Digest(of: picture))","project_id":"\(phone.projectID)","method":"taken",
                "author_id":"\(phone.device.user.id)","latitude":91,"longitude":1e999,"heading":"north","tilt":-1e300,
                "sample_count":99999999999999999999,"device_time":"soon","utc_offset":7,"fix":[],"was_still":true}
                """
            let photo = try await phone.send(picture, phone.key.signed(text: record)).photos[0]
            let capture = try #require(photo.capture)
            #expect(photo.signature?.status == .valid)
            #expect([capture.latitude, capture.heading, capture.tilt] == [10, 90, nil])
            #expect(capture.timeSource == .exif && capture.sampleCount == nil && capture.wasStill == true)

            for time in ["0001-01-01T00:00:00+23:59", "9999-12-31T23:59:59-23:59"] {
                let extreme = try phone.key.signed(text: record.replacing("soon", with: time))
                let report = try await phone.send(picture, extreme, ReportDraft(sentAt: Timestamp(time)))
                #expect(try await phone.user.page(of: report).contains("Signed by contributor"))
            }
        }
    }

    @Test func anOldFixIsShownAsOldAndNotAsAWrongClock() async throws {
        try await Site.with { site in
            let (phone, picture) = (try await Phone(at: site), try photo())
            let capture = try phone.sign(picture) {
                $0.deviceTime = $0.deviceTime + .minutes(5)
                $0.fix?.ageS = 300
            }
            let page = try await phone.user.page(of: phone.send(picture, capture))
            #expect(page.contains("Age of the fix") && page.contains("5 minutes") && !page.contains("of the receiver"))
        }
    }

    @Test func aDeviceClockErrorIsRecordedAndShown() async throws {
        try await Site.with {
            $0.clock = { Timestamp(milliseconds: 1_790_000_000_000) }
        } body: { site in
            let (phone, picture) = (try await Phone(at: site), try photo())
            let capture = try phone.sign(picture) { $0.deviceTime = $0.deviceTime + .hours(2) }
            let report = try await phone.send(picture, capture, ReportDraft(sentAt: site.store.clock() + .hours(2)))
            #expect(report.photos[0].capture?.clockErrorS == 7200)
            let page = try await phone.user.page(of: report)
            for words in ["2 hours ahead of the server", "2 hours ahead of the receiver", "14:30:00", "12:30:00"] {
                #expect(page.contains(words))
            }
            let punctual = ReportDraft(sentAt: site.store.clock() + .minutes(2))
            #expect(
                try await !phone.user.page(of: phone.send(picture, phone.sign(picture), punctual)).contains("ahead of"))
        }
    }

    @Test func aPhotoIsJudgedByTheRulesInForceWhenItArrives() async throws {
        try await Site.with { site in
            let (phone, picture) = (try await Phone(at: site), try photo())
            let before = try await phone.send(picture, phone.sign(picture) { $0.wasStill = false })
            let form = "name=Fields&time_zone=UTC&capture.accuracy_m=2.5&capture.requires_stillness=true"
            let saved = try await site.owner.browser.postForm(
                "/projects/fields/settings", form + "&capture.averages=true")
            #expect(saved.status == 303)
            let rules = try await site.owner.get(project).decoded(as: Project.self).settings.capture
            #expect(
                rules
                    == CaptureRules(
                        accuracy: 2.5, isStrict: false, requiresStillness: true, sampleCount: 20,
                        allowsManualPosition: false))

            let hasty = try phone.sign(picture) { ($0.wasStill, $0.sampleCount) = (false, nil) }
            let after = try await phone.send(picture, hasty, ReportDraft(latitude: 1, longitude: 2))
            #expect(after.photos[0].capture?.brokenRules == ["accuracy", "stillness", "averaging", "manual_position"])
            #expect(try await phone.user.get(before.path).decoded(as: Report.self).photos[0].capture?.brokenRules == [])
            #expect(try await phone.user.submit().photos[0].capture?.brokenRules == nil)
        }
    }

    @Test func rulesOutsideTheirRangesAreRefused() async throws {
        try await Site.with { site in
            let cases = [
                "accuracy_m": CaptureRules(accuracy: 0.5, isStrict: true),
                "sample_count": CaptureRules(accuracy: 5, isStrict: true, sampleCount: 51),
            ]
            for (field, rules) in cases {
                let reply = try await site.owner.send(
                    API.editProject, ProjectEdit(capture: CaptureEdit(rules)), Argument(.project, "fields"))
                #expect(reply.outcome == "422 invalid_field capture.\(field)")
            }
        }
    }

    @Test func aDraftCanPreferThePhotosPositionToItsOwn() async throws {
        try await Site.with { site in
            let draft = ReportDraft(latitude: 1, longitude: 2, positionSource: .device, prefersPhotoPosition: true)
            let located = try await site.owner.submit(draft, [photo(), pictureWithExif()])
            #expect(located.position?.latitude == 10 && located.positionSource == .exif)
            let unlocated = try await site.owner.submit(draft)
            #expect(unlocated.position?.latitude == 1 && unlocated.positionSource == .device)
        }
    }
}
