import TestRandom
import Testing
import TrigpointCore

struct RankingTests {
    private func score(hoursOld: Int = 0, votes: Int = 0, views: Int = 0, metres: Double? = 0) -> Double {
        let time = Timestamp(milliseconds: 1_800_000_000_000) + .hours(-hoursOld)
        return Ranking.baseScore(postedAt: time, netVotes: votes, views: views) - Ranking.penalty(distance: metres)
    }

    @Test func nearerNewerAndBetterLikedComesFirst() {
        #expect(score() > score(hoursOld: 1) && score() > score(metres: 1) && score(metres: 2e7) > score(metres: nil))
        #expect(score(votes: 1) > score() && score() > score(votes: -1))
        #expect(score(views: 100) > score() && score(votes: 1) > score(views: 1000))
        #expect(score(votes: .min).isFinite && score(votes: .max, views: .max).isFinite)
    }

    @Test func theDocumentedTradesHold() {
        #expect(abs(score(hoursOld: 24, votes: 1) - score()) < 1e-9)
        #expect(abs(score(hoursOld: 48) - score(metres: 500)) < 1e-9)
        #expect(abs(score(votes: 15, metres: 1500) - score()) < 1e-9)
    }

    @Test func noPointOfABoxIsNearerThanTheBox() throws {
        var random = SeededRandom(seed: 61)
        for _ in 0..<2000 {
            let (box, points) = try random.boxAndPointsInside()
            let reader = try place(random.numberOrEnd(in: -90...90), random.numberOrEnd(in: -180...180))
            for point in points { #expect(box.distance(from: reader) <= reader.distance(to: point) + 0.5) }
            #expect(box.distance(from: points[0]) < 0.001)
        }
    }
}
