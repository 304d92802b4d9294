/// Which job the camera shows, given how far away each is.
package struct JobProposal: Sendable {
    package struct Job: Sendable {
        /// 0 inside its outline, and infinite if the job or the phone has no position.
        let metres: Double
        let hasOutline: Bool
        let wasProposed: Bool
        /// Whether it was chosen by hand.
        let isChosen: Bool
        /// Whether that choice was made while the phone may have been at this job.
        let isOverruled: Bool

        package init(
            metres: Double, hasOutline: Bool = false, wasProposed: Bool = false, isChosen: Bool = false,
            isOverruled: Bool = false
        ) {
            (self.metres, self.hasOutline, self.wasProposed) = (metres, hasOutline, wasProposed)
            (self.isChosen, self.isOverruled) = (isChosen, isOverruled)
        }
    }

    /// How many metres away a job may be to be proposed.
    package static let reach = 250.0
    /// How many metres from a job's point count as being at it.
    private static let arrival = 50.0
    /// How many seconds a choice holds against the job at which it was made.
    package static let workingDay = 12 * 3600.0

    package var nearestFirst: [Job]
    private let accuracy: Double

    package init(_ nearestFirst: [Job] = [], accuracy: Double) {
        (self.nearestFirst, self.accuracy) = (nearestFirst, accuracy)
    }

    /// The index of the nearest job in reach. The former proposal stays while the fix cannot tell the two apart.
    package var proposed: Int? {
        guard accuracy <= Self.reach, let nearest = nearestFirst.first, nearest.metres <= Self.reach else { return nil }
        return nearestFirst.firstIndex {
            $0.wasProposed && $0.metres <= Self.reach && $0.metres - nearest.metres <= margin
        } ?? 0
    }

    /// How many of the nearest jobs the phone may be at. A choice that is made here overrules those.
    package var jobsHere: Int {
        let limit = min(nearestFirst.first?.metres ?? 0, Self.arrival) + margin
        return nearestFirst.count { $0.metres <= limit }
    }

    /// Whether the phone is clearly at another job than the chosen one, and than those that the choice overruled.
    package func endsChoice(madeSecondsAgo age: Double) -> Bool {
        guard accuracy <= Self.arrival, let nearest = nearestFirst.first,
            nearest.metres <= (nearest.hasOutline ? 0 : Self.arrival)
        else { return false }
        let chosen = nearestFirst.first { $0.isChosen }?.metres ?? .infinity
        return !(nearest.isOverruled && age < Self.workingDay) && chosen - nearest.metres > margin
    }

    /// Whether to ask before the chosen job is used again: it is out of reach, and the choice is old or from elsewhere.
    package func doubtsChoice(madeSecondsAgo age: Double, elsewhere: Bool) -> Bool {
        !nearestFirst.contains { $0.isChosen && $0.metres <= Self.reach } && (age > Self.workingDay || elsewhere)
    }

    private var margin: Double { max(accuracy, 5) }
}
