import CMath

/// The feed's order. A post's score is its base score less the penalty for its distance, both in days of freshness.
///
/// The base score does not change as time passes, so it can be stored, and the best base score in a cell less the
/// penalty for the cell's nearest point bounds every score in it. A change here needs a migration of stored scores.
public enum Ranking {
    /// A post's score before distance: its days since 1970, plus one for each doubling of its net votes, plus half an
    /// hour for each doubling of its views.
    public static func baseScore(postedAt time: Timestamp, netVotes: Int, views: Int) -> Double {
        let liking = log2(1 + abs(Double(netVotes))) * Double(netVotes.signum())
        // In whole doublings from ten on, so that most views change nothing and a few do not bury a new post.
        let notice = log2(1 + Double(max(views, 0)) / 10).rounded(.down) / 48
        return Double(time.milliseconds) / 86_400_000 + liking + notice
    }

    /// The penalty for distance: two days for each doubling, beginning at 500 m. A post with no position counts as
    /// being on the other side of the Earth.
    public static func penalty(distance metres: Double?) -> Double {
        2 * log2(1 + (metres ?? .pi * Earth.meanRadius) / 500)
    }
}
