import Cryptography
import Foundation
import TestServer
import Testing
import TrigpointAPI

@testable import TrigpointStore

struct ClockFindingTests {
    /// In each case the phone's clock is right again on sending, five days after it was last online.
    @Test func aPhotoIsBracketedByTheServersTime() async throws {
        try await Site.with { site in
            let phone = try await Phone(at: site)
            let task = try await site.owner.assign(to: "contributor") {
                $0.due = LocalTime(.now + .days(2), at: .utc).date
            }
            let vouched: ServerTime = try await phone.user.get(API.serverTime.path.pattern).decoded()
            site.server.advanceClock(by: .days(5))
            let fresh: ServerTime = try await phone.user.get(API.serverTime.path.pattern).decoded()
            let forged = fresh.time.description + vouched.token.drop { $0 != " " }
            let unconfirmed = ["unknown: Clock not confirmed", "doubtful: May be from after the due date"]
            let cases: [(claimed: Duration, token: String?, elapsed: Duration, isChained: Bool, expected: [String])] = [
                (.days(1), vouched.token, .minutes(5), true, unconfirmed), (.days(1), nil, .zero, true, unconfirmed),
                (.days(1), forged, .zero, true, unconfirmed),
                (.hours(2), vouched.token, .minutes(9), true, ["doubtful: Clock went backwards", unconfirmed[1]]),
                (.hours(3), vouched.token, .minutes(9), false, ["doubtful: Out of sequence", unconfirmed[1]]),
                (
                    .days(1), vouched.token, .days(4), true,
                    ["bad: Clock was set back", "bad: Taken after the due date"]
                ),
                (.days(5), fresh.token, .zero, true, ["good: Clocks agree", "bad: Taken after the due date"]),
            ]
            var (reports, previous) = ([Report](), "")
            for (index, shot) in cases.enumerated() {
                let picture = try photo(index)
                let capture = try phone.sign(picture) {
                    $0.deviceTime = vouched.time + shot.claimed
                    $0.fix?.time = vouched.time + shot.claimed
                    ($0.timeToken, $0.elapsedS) = (shot.token, shot.elapsed / .seconds(1))
                    ($0.number, $0.previous) = (
                        index + 1, SHA256Digest(of: shot.isChained ? previous : "another").description
                    )
                }
                previous = capture.record
                reports.append(try await phone.send(picture, capture, ReportDraft(sentAt: site.store.clock())))
            }
            try await phone.user.postStep(TaskStepDraft(step: "provide", reports: reports.map(\.id)), on: task)
            for (report, shot) in zip(reports, cases) {
                let found = try await site.findings(of: report)
                #expect([found[.clocks], found[.dates]] == shot.expected, "\(shot)")
            }
            #expect(reports.prefix(3).map(\.photos[0].capture?.notBefore) == [vouched.time + .minutes(5), nil, nil])
        }
    }

    @Test func aRecordThatNoDeviceSignedMakesNothingGood() async throws {
        try await Site.with { site in
            let (phone, picture) = (try await Phone(at: site), try photo(1))
            let record = try phone.sign(picture) { $0.deviceTime = .now }.record
            let found = try await site.findings(of: phone.send(picture, SignedCapture(record: record)))
            #expect(found.count > 3 && found.filter { $0.key != .duplicate && $0.value.hasPrefix("good") } == [:])
            #expect(found[.origin] == "doubtful: Said to be from the app")
        }
    }
}
