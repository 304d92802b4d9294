import TrigpointAPI
import TrigpointCommon

/// Computes the findings of a walked path.
struct WalkChecks {
    /// Speeds in km/h. A boundary may be driven with a tractor or a quad, so they are well above a walker's.
    private static let speeds = (average: 30.0, jump: 100.0)
    /// The most metres that a point's stated accuracy excuses, so that stating a poor one hides nothing.
    private static let maxAccuracy = 10.0
    /// Longer than any interval that the app offers. A gap is found by its time too, because its flag can be left out.
    private static let longestInterval = Duration.minutes(1)
    private static let longGap = (metres: 50.0, share: 0.1, time: Duration.minutes(15))

    private struct Step {
        let metres: Double
        let time: Duration
        /// The metres that the accuracy of its ends does not explain.
        let sureMetres: Double
        let isGap: Bool
    }

    private let walk: PathComparison
    private let steps: [Step]

    init(_ walk: PathComparison) {
        self.walk = walk
        steps = zip(walk.points, walk.points.dropFirst()).map { start, end in
            let (metres, time) = (Geodesic(from: start.position, to: end.position).length, end.time - start.time)
            return Step(
                metres: metres, time: time, sureMetres: metres - Self.accuracy(of: start) - Self.accuracy(of: end),
                isGap: end.followsGap || time > Self.longestInterval)
        }
    }

    var findings: [Finding] { [overlap, speed, gaps].compactMap(\.self) }

    private static func accuracy(of point: PathPoint) -> Double { min(point.accuracy ?? maxAccuracy, maxAccuracy) }

    private var overlap: Finding? {
        guard walk.isAboutTaskArea, let parcel = walk.area?.geometry.outline else { return nil }
        guard let shares = walk.overlap else {
            return Finding(.overlap, .unknown, localized("No area to compare"), localized("The path encloses no land."))
        }
        let (walked, covered) = (shares.ofFirst.asPercentage, shares.ofSecond.asPercentage)
        let reason = localized("Of the walked land, \(walked) lies in the parcel. It covers \(covered) of the parcel.")
        if shares.ofFirst < 0.5 {
            let distance = walk.typicalEdgeDistance.map {
                " " + localized("The path is typically \($0.asDistance) from its edge.")
            }
            return Finding(.overlap, .bad, localized("Walked outside the parcel"), reason + (distance ?? ""))
        }
        // A few metres of error along the whole edge are a large share of a small parcel.
        let allowance = min(max(0.1, parcel.perimeter * 2 / parcel.area), 0.25)
        return min(shares.ofFirst, shares.ofSecond) >= 1 - allowance
            ? Finding(.overlap, .good, localized("Follows the parcel"), reason)
            : Finding(
                .overlap, .doubtful,
                shares.ofSecond < shares.ofFirst
                    ? localized("Covers \(covered) of the parcel") : localized("Goes beyond the parcel"), reason)
    }

    private var speed: Finding {
        func kilometresAnHour(_ metres: Double, in time: Duration) -> Double {
            metres / max(time / .seconds(1), 1) * 3.6
        }
        let recorded = steps.filter { !$0.isGap }
        guard !recorded.isEmpty else {
            return Finding(
                .speed, .unknown, localized("Speed not checked"), localized("The path has no two points without a gap.")
            )
        }
        let (metres, time) = (recorded.map(\.metres).reduce(0, +), recorded.map(\.time).reduce(.zero, +))
        let average = kilometresAnHour(metres, in: time)
        let reason = localized("It went \(metres.asDistance) in \(time.readable), at \(average.fixed(0)) km/h.")
        if average > Self.speeds.average { return Finding(.speed, .bad, localized("Too fast for a walk"), reason) }
        let jumps = steps.filter { kilometresAnHour($0.sureMetres, in: $0.time) > Self.speeds.jump }
        guard let longest = jumps.max(by: { $0.metres < $1.metres }) else {
            return Finding(.speed, .good, localized("A possible speed"), reason)
        }
        return Finding(
            .speed, .doubtful, localized("The position jumps"),
            localized("It moved \(longest.metres.asDistance) in \(longest.time.readable). A poor fix can do that too."))
    }

    private var gaps: Finding {
        let gaps = steps.filter(\.isGap)
        // The way from the end back to the start counts for the area, though nobody walked it.
        let unwalked = gaps.map(\.metres).reduce(walk.path.areaM2 == nil ? 0 : walk.closingDistance, +)
        if unwalked > max(Self.longGap.metres, Self.longGap.share * walk.path.lengthM) {
            return Finding(
                .gaps, .doubtful, localized("\(unwalked.asDistance) not recorded"),
                localized("Straight lines stand in for its gaps, and for the way from its end back to its start."))
        }
        if let longest = gaps.map(\.time).max(), longest > Self.longGap.time {
            return Finding(
                .gaps, .doubtful, localized("A long pause"), localized("Nothing was recorded for \(longest.readable)."))
        }
        return Finding(.gaps, .good, localized("No long gaps"), localized("Nearly all of the way was recorded."))
    }
}

extension Double {
    var asPercentage: String { "\((self * 100).fixed(0))%" }
}
