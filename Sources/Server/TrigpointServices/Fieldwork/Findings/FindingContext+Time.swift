import TrigpointAPI
import TrigpointCommon

extension FindingContext {
    /// The fastest plausible travel, in metres per second: a fast train and an airliner. A flight adds an hour to
    /// board.
    private static let speeds = (ground: 85.0, air: 280.0)
    /// The accuracy in metres that is assumed for a position that states none.
    private static let assumedAccuracy = 100.0

    var dates: Finding? {
        guard let task else { return nil }
        guard let taken = capture.takenAt else {
            return Finding(.dates, .unknown, "No time", "The photo does not say when it was taken.")
        }
        let when = "It was taken on \(taken.readable(in: project)) (\(project.timeZone))"
        if taken + CaptureFacts.clockTolerance < task.createdAt {
            return Finding(
                .dates, .bad, "Taken before the task",
                "\(when), \((task.createdAt - taken).readable) before the task was made.")
        }
        if let due = task.due, project.zone.localTime(at: taken).date > due {
            return Finding(.dates, .bad, "Taken after the due date", "\(when); the task was due on \(due.readable).")
        }
        let end = task.due.map { " and by \($0.readable)" } ?? ""
        return Finding(.dates, .good, "Within the task’s dates", "\(when), after the task was made\(end).")
    }

    var clocks: Finding {
        var warnings = CaptureFacts(capture: capture, arrival: arrival).clockWarnings
        if let taken = capture.takenAt, ![.assumed, .position].contains(capture.utcOffsetSource) {
            if taken > arrival + CaptureFacts.clockTolerance, warnings.isEmpty {
                warnings.append("It claims to be from \((taken - arrival).readable) after it arrived.")
            }
            if let satellite = capture.gpsTime, capture.method != .taken,
                max(taken - satellite, satellite - taken) > .minutes(5)
            {
                warnings.append("The camera’s clock and satellite time are \((taken - satellite).readable) apart.")
            }
        }
        guard warnings.isEmpty else {
            return Finding(.clocks, .doubtful, "Clocks disagree", warnings.joined(separator: " "))
        }
        let others = [
            capture.fix.map { _ in "the fix’s" }, capture.clockErrorS.map { _ in "the server’s" },
        ].compactMap(\.self)
        if capture.method == .taken, !others.isEmpty {
            return Finding(
                .clocks, .good, "Clocks agree",
                "The phone’s clock was within two minutes of \(others.joined(separator: " and ")).")
        }
        return capture.gpsTime != nil && [.recorded, .gps].contains(capture.utcOffsetSource)
            ? Finding(.clocks, .good, "Clocks agree", "In its metadata, the camera’s clock matches satellite time.")
            : Finding(.clocks, .unknown, "Only one clock", "There is nothing to compare the camera’s clock with.")
    }

    var travel: Finding {
        guard let position = capture.position, let taken = capture.takenAt else {
            return Finding(.travel, .unknown, "Travel not checked", "The photo lacks a position or a time.")
        }
        guard let previous, let start = previous.position, let earlier = previous.takenAt else {
            return Finding(
                .travel, .good, "No impossible travel", "Its author has no earlier located photo in this project.")
        }
        let distance = Geodesic(from: start, to: position).length
        let minDistance =
            distance - (capture.accuracyM ?? Self.assumedAccuracy) - (previous.accuracyM ?? Self.assumedAccuracy)
        // Allow six seconds: times are rounded to the second, and a position fix may be five seconds old.
        let isPossible =
            (taken - earlier) / .seconds(1) + 6
            >= min(minDistance / Self.speeds.ground, 3600 + minDistance / Self.speeds.air)
        let reason =
            "The author’s previous photo was taken \(distance.asDistance) away, \((taken - earlier).readable) before."
        return Finding(
            .travel, isPossible ? .good : .bad, isPossible ? "No impossible travel" : "Impossible travel", reason)
    }
}
