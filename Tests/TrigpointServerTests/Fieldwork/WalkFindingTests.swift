import Foundation
import TestServer
import Testing
import TrigpointAPI

struct WalkFindingTests {
    /// Points every 10 m around a rectangle, and back to the start.
    private static func walk(east: Double = 0, width: Int = 100, secondsApart: Int = 8) -> [RecordedPoint] {
        let spots =
            stride(from: 0, to: width, by: 10).map { ($0, 0) } + stride(from: 0, to: 100, by: 10).map { (width, $0) }
            + stride(from: width, to: 0, by: -10).map { ($0, 100) }
            + stride(from: 100, through: 0, by: -10).map { (0, $0) }
        return spots.enumerated().map { index, spot in
            let place = parcelPoint(east + Double(spot.0), Double(spot.1))
            return RecordedPoint(
                latitude: place.latitude, longitude: place.longitude,
                time: Timestamp(milliseconds: 0) + .seconds(index * secondsApart))
        }
    }

    @Test func aWalkIsCheckedForItsPlaceSpeedAndGaps() async throws {
        var (jumping, paused, cut) = (Self.walk(), Self.walk(), Self.walk())
        jumping[5].latitude = parcelPoint(0, -300).latitude
        for index in 20..<paused.count { paused[index].time = paused[index].time + .hours(2) }
        cut.removeSubrange(11..<20)
        let cases: [([RecordedPoint], [String])] = [
            (Self.walk(east: 2), []),
            (Self.walk(east: 680), ["overlap bad: Walked outside the parcel"]),
            (Self.walk(width: 60), ["overlap doubtful: Covers 60% of the parcel"]),
            (Self.walk(width: 150), ["overlap doubtful: Goes beyond the parcel"]),
            (Self.walk(secondsApart: 1), ["speed bad: Too fast for a walk"]),
            (jumping, ["overlap doubtful: Goes beyond the parcel", "speed doubtful: The position jumps"]),
            (paused, ["gaps doubtful: A long pause"]),
            (cut, ["gaps doubtful: 100 m not recorded"]),
        ]
        try await Site.with { site in
            let (farmer, area) = try await (site.addMember(.contributor), site.owner.addArea().decoded(as: Area.self))
            for (points, expected) in cases {
                let (id, task) = (WalkedPath.ID(), try await site.owner.assign(to: "contributor") { $0.area = area.id })
                _ = try await farmer.send(
                    API.putPath, PathDraft(points: points), Argument(.project, "fields"), Argument(.path, id))
                let answer = TaskStepDraft(step: "provide", reports: [try await farmer.submit().id], paths: [id])
                try await farmer.postStep(answer, on: task)
                let findings = try await site.owner.items(Finding.self, at: "\(project)/paths/\(id)/findings")
                #expect(findings.map(\.check) == [.overlap, .speed, .gaps])
                #expect(
                    findings.filter { $0.outcome != .good }.map { "\($0.check) \($0.outcome): \($0.summary)" }
                        == expected)

                let page = "/projects/fields/tasks/\(task.id)"
                #expect(try await site.owner.browser.get(page).text.contains(findings[0].summary))
                #expect(try await !farmer.browser.get(page).text.contains(findings[0].summary))
            }
        }
    }
}
