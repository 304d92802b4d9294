import Foundation
import TestServer
import Testing
import TrigpointAPI

struct FindingTests {
    private struct Shot {
        let east: Double
        var heading = 90.0
        var delay = Duration.zero
        var clockError = Duration.zero
        var accuracy: Double?
    }

    @Test func eachPhotoIsCheckedAgainstItsTaskAndEarlierPhotos() async throws {
        try await Site.with { site in
            let (phone, area) = try await (Phone(at: site), site.owner.addArea().decoded(as: Area.self))
            let task = try await site.owner.assign(to: "contributor") {
                ($0.area, $0.due) = (area.id, LocalTime(.now + .days(1), at: .utc).date)
            }
            let cases: [(Shot, [Finding.Check: String])] = [
                (Shot(east: 50, delay: .days(-2)), [.dates: "bad: Taken before the task"]),
                (
                    Shot(east: 50),
                    [
                        .signature: "good: Signature valid", .origin: "good: Taken in the app",
                        .place: "good: Inside the parcel",
                        .direction: "good: Facing the parcel", .dates: "good: Within the task’s dates",
                        .clocks: "good: Clocks agree",
                        .travel: "good: No impossible travel",
                    ]
                ),
                (
                    Shot(east: 98, delay: .seconds(10)),
                    [.place: "good: Inside, near the edge", .direction: "doubtful: Facing out of the parcel"]
                ),
                (Shot(east: 70, delay: .seconds(15), accuracy: 900), [.place: "doubtful: Position too rough"]),
                (
                    Shot(east: -3, delay: .seconds(20)),
                    [.place: "doubtful: At the parcel’s edge", .direction: "good: Facing the parcel"]
                ),
                (
                    Shot(east: 340, delay: .seconds(30)),
                    [.place: "bad: 240 m outside the parcel", .direction: "bad: Facing away"]
                ),
                (
                    Shot(east: 20_000, heading: 270, delay: .seconds(40)),
                    [.travel: "bad: Impossible travel", .direction: "good: Facing the parcel"]
                ),
                (
                    Shot(east: 50, delay: .days(3), clockError: .days(3)),
                    [.dates: "bad: Taken after the due date", .clocks: "doubtful: Clocks disagree"]
                ),
            ]
            var reports: [Report] = []
            for (seed, (shot, _)) in cases.enumerated() {
                let (picture, place, time) = (try photo(seed), parcelPoint(shot.east, 50), task.createdAt + shot.delay)
                let capture = try phone.sign(picture) {
                    ($0.latitude, $0.longitude, $0.heading, $0.deviceTime) = (
                        place.latitude, place.longitude, shot.heading, time
                    )
                    $0.fix?.time = time + shot.clockError * -1
                    if let accuracy = shot.accuracy { $0.fix?.accuracyM = accuracy }
                }
                reports.append(try await phone.send(picture, capture))
            }
            try await phone.user.postStep(TaskStepDraft(step: "provide", reports: reports.map(\.id)), on: task)
            for (report, (shot, expected)) in zip(reports, cases) {
                #expect(
                    try await site.findings(of: report).filter { expected[$0.key] != nil } == expected, "\(shot)")
            }
        }
    }

    @Test func noCheckIsGoodByMetadataOrByAWrongClock() async throws {
        try await Site.with { site in
            let (phone, area) = try await (Phone(at: site), site.owner.addArea().decoded(as: Area.self))
            let task = try await site.owner.assign(to: "contributor") { $0.area = area.id }
            let (picture, place) = (try photo(1), parcelPoint(50, 50))
            let capture = try phone.sign(picture) {
                ($0.latitude, $0.longitude, $0.deviceTime) = (place.latitude, place.longitude, task.createdAt)
                $0.fix?.time = task.createdAt + .days(-3)
            }
            let file = try photo(2) {
                ($0.latitude, $0.longitude, $0.heading) = (place.latitude, place.longitude, 90)
                ($0.takenLocal, $0.offsetTimeOriginal) = ("2020:06:01 12:00:00", "+00:00")
            }
            let (taken, uploaded) = try await (phone.send(picture, capture), phone.user.submit(nil, [file]))
            try await phone.user.postStep(TaskStepDraft(step: "provide", reports: [taken.id, uploaded.id]), on: task)
            let found = try await site.findings(of: taken)
            #expect(found[.place] == "good: Inside the parcel")
            #expect(found[.dates] == "unknown: Within the task’s dates, by a wrong clock")
            let ofUpload = try await site.findings(of: uploaded)
            #expect(ofUpload.filter { $0.key != .duplicate && $0.value.hasPrefix("good") } == [:])
            #expect(ofUpload[.place] == "unknown: Inside the parcel, by its metadata")
        }
    }

    @Test func aFileThatWasSentBeforeIsNoticedOnlyWithinItsProject() async throws {
        try await Site.with { site in
            try await site.owner.createProject("other")
            _ = try await site.owner.postReport(photos: [photo()], to: "other")
            let (first, second) = try await (site.owner.submit(), site.owner.submit())
            #expect(try await site.findings(of: first)[.duplicate]?.hasPrefix("bad") == false)
            try await site.owner.call("DELETE", first.path)
            let found = try await site.findings(of: second)
            #expect(
                [found[.duplicate], found[.signature], found[.place]] == [
                    "bad: Sent before", "unknown: Not signed", nil,
                ])
        }
    }
}
