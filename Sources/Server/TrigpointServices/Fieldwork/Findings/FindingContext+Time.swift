import TrigpointAPI
import TrigpointCommon

extension FindingContext {
    /// The fastest plausible travel, in metres per second: a fast train and an airliner. A flight adds an hour to
    /// board.
    private static let speeds = (ground: 85.0, air: 280.0)
    /// The accuracy in metres that is assumed for a position that states none.
    private static let assumedAccuracy = 100.0

    /// The longest time between "not before" and "not after" that still confirms the phone's clock.
    private static let widestBracket = Duration.hours(1)

    /// The latest time at which the photo can have been taken.
    private var notAfter: Timestamp { min(arrival, chain.laterArrival ?? arrival) }

    private var bracket: String {
        let end = notAfter.readable(in: project)
        guard let start = capture.notBefore?.readable(in: project) else {
            return localized("By the server’s clock it was taken not after \(end).")
        }
        return localized("By the server’s clock it was taken not before \(start) and not after \(end).")
    }

    /// Whether only the phone's own clock says when it was taken. A browser's fix has the phone's time, not a
    /// satellite's.
    private var restsOnPhonesClock: Bool {
        guard capture.method == .taken, let taken = capture.deviceTime, capture.positionSource != .receiver else {
            return false
        }
        return notAfter - min(taken, capture.notBefore ?? taken) > Self.widestBracket
    }

    var dates: Finding? {
        guard let task else { return nil }
        guard let taken = capture.takenAt else {
            return Finding(
                .dates, .unknown, localized("No time"), localized("The photo does not say when it was taken."))
        }
        let time = "\(taken.readable(in: project)) (\(project.timeZone))"
        if taken + CaptureFacts.clockTolerance < task.createdAt {
            return Finding(
                .dates, .bad, localized("Taken before the task"),
                localized("It was taken on \(time), \((task.createdAt - taken).readable) before the task was made."))
        }
        if let due = task.due, project.zone.localTime(at: taken).date > due {
            return Finding(
                .dates, .bad, localized("Taken after the due date"),
                localized("It was taken on \(time); the task was due on \(due.readable)."))
        }
        if let due = task.due, let earliest = capture.notBefore, project.zone.localTime(at: earliest).date > due {
            return Finding(
                .dates, .bad, localized("Taken after the due date"),
                bracket + " " + localized("The task was due on \(due.readable)."))
        }
        if restsOnPhonesClock, let due = task.due, project.zone.localTime(at: notAfter).date > due {
            return Finding(
                .dates, .doubtful, localized("May be from after the due date"),
                localized("It was taken on \(time), but only by the phone’s clock.") + " \(bracket) "
                    + localized("The task was due on \(due.readable)."))
        }
        if restsOnPhonesClock, capture.notBefore.map({ $0 + CaptureFacts.clockTolerance < task.createdAt }) ?? true {
            return Finding(
                .dates, .unknown, localized("Within the task’s dates, by the phone’s clock"),
                localized("It was taken on \(time). Nothing else shows that it is from after the task was made.") + " "
                    + bracket)
        }
        let reason =
            task.due.map { localized("It was taken on \(time), after the task was made and by \($0.readable).") }
            ?? localized("It was taken on \(time), after the task was made.")
        return Finding(.dates, .good, localized("Within the task’s dates"), reason)
    }

    var clocks: Finding {
        var warnings = CaptureFacts(capture: capture, arrival: arrival).clockWarnings
        if let taken = capture.takenAt, ![.assumed, .position].contains(capture.utcOffsetSource) {
            if taken > arrival + CaptureFacts.clockTolerance, warnings.isEmpty {
                warnings.append(localized("It claims to be from \((taken - arrival).readable) after it arrived."))
            }
            if let satellite = capture.gpsTime, capture.method != .taken,
                max(taken - satellite, satellite - taken) > .minutes(5)
            {
                warnings.append(
                    localized("The camera’s clock and satellite time are \((taken - satellite).readable) apart."))
            }
        }
        guard warnings.isEmpty else {
            return Finding(.clocks, .doubtful, localized("Clocks disagree"), warnings.joined(separator: " "))
        }
        if let setBack { return setBack }
        if restsOnPhonesClock {
            return Finding(
                .clocks, .unknown, localized("Clock not confirmed"),
                bracket + " " + localized("In between, the phone’s clock could have been set to anything."))
        }
        if capture.method == .taken, let agreement {
            return Finding(.clocks, .good, localized("Clocks agree"), "\(agreement) \(bracket)")
        }
        return capture.gpsTime != nil && [.recorded, .gps].contains(capture.utcOffsetSource)
            ? Finding(
                .clocks, .good, localized("Clocks agree"),
                localized("In its metadata, the camera’s clock matches satellite time."))
            : Finding(
                .clocks, .unknown, localized("Only one clock"),
                localized("There is nothing to compare the camera’s clock with."))
    }

    /// Says which other clocks the phone's was compared with. Nil if there was none.
    private var agreement: String? {
        switch (capture.fix != nil, capture.clockErrorS != nil) {
        case (true, true): localized("The phone’s clock was within two minutes of the fix’s and the server’s.")
        case (true, false): localized("The phone’s clock was within two minutes of the fix’s.")
        case (false, true): localized("The phone’s clock was within two minutes of the server’s.")
        case (false, false): nil
        }
    }

    /// Notices a clock that was wrong at the shutter, though it was right again on sending.
    private var setBack: Finding? {
        guard capture.method == .taken, let taken = capture.deviceTime else { return nil }
        if let earliest = capture.notBefore, taken + CaptureFacts.clockTolerance < earliest {
            return Finding(
                .clocks, .bad, localized("Clock was set back"),
                localized("The phone’s clock said \(taken.readable(in: project)).") + " " + bracket
            )
        }
        if let earlier = chain.earlierTime, taken + CaptureFacts.clockTolerance < earlier, restsOnPhonesClock {
            return Finding(
                .clocks, .doubtful, localized("Clock went backwards"),
                localized(
                    "The phone’s clock said \((earlier - taken).readable) more at a photo that it took before this one."
                ) + " " + bracket
            )
        }
        guard chain.isBroken else { return nil }
        return Finding(
            .clocks, .doubtful, localized("Out of sequence"),
            localized("It does not follow the phone’s previous photo, as if the app’s data had been put back.") + " "
                + bracket)
    }

    var travel: Finding {
        guard let position = capture.position, let taken = capture.takenAt else {
            return Finding(
                .travel, .unknown, localized("Travel not checked"), localized("The photo lacks a position or a time."))
        }
        guard let previous, let start = previous.position, let earlier = previous.takenAt else {
            return Finding(
                .travel, .good, localized("No impossible travel"),
                localized("Its author has no earlier located photo in this project."))
        }
        let distance = Geodesic(from: start, to: position).length
        let minDistance =
            distance - (capture.accuracyM ?? Self.assumedAccuracy) - (previous.accuracyM ?? Self.assumedAccuracy)
        // Allow six seconds: times are rounded to the second, and a position fix may be five seconds old.
        let isPossible =
            (taken - earlier) / .seconds(1) + 6
            >= min(minDistance / Self.speeds.ground, 3600 + minDistance / Self.speeds.air)
        let reason =
            localized(
                "The author’s previous photo was taken \(distance.asDistance) away, \((taken - earlier).readable) before."
            )
        return Finding(
            .travel, isPossible ? .good : .bad,
            isPossible ? localized("No impossible travel") : localized("Impossible travel"), reason)
    }
}
