import Foundation

extension TimeZone {
    package func offset(at moment: Timestamp) -> UTCOffset {
        UTCOffset(minutes: secondsFromGMT(for: moment.date) / 60) ?? .utc
    }

    package func localTime(at moment: Timestamp) -> LocalTime { LocalTime(moment, at: offset(at: moment)) }

    /// The first guess may fall on the wrong side of a change of the clocks; the second corrects it.
    package func offset(whenClocksShow time: LocalTime) -> UTCOffset {
        offset(at: time.moment(at: offset(at: time.moment(at: .utc))))
    }
}
