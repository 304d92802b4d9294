import Foundation

extension TimeZone {
    package func offset(at moment: Timestamp) -> UTCOffset {
        UTCOffset(minutes: secondsFromGMT(for: moment.date) / 60) ?? .utc
    }

    package func localTime(at moment: Timestamp) -> LocalTime { LocalTime(moment, at: offset(at: moment)) }

    /// Returns the time range of a local day. When the clocks change, it may not start at midnight or last 24 hours.
    package func span(of day: CalendarDate) -> Range<Timestamp> {
        var calendar = Calendar(identifier: .gregorian)
        calendar.timeZone = self
        let noon = LocalTime("\(day)T12:00:00").map { $0.moment(at: offset(whenClocksShow: $0)).date }
        let span = noon.flatMap { calendar.dateInterval(of: .day, for: $0) } ?? DateInterval()
        return Timestamp(span.start)..<Timestamp(span.end)
    }

    /// Returns the UTC offset at a local time. It looks twice, because the first guess may fall on the wrong side of a
    /// daylight saving change.
    package func offset(whenClocksShow time: LocalTime) -> UTCOffset {
        offset(at: time.moment(at: offset(at: time.moment(at: .utc))))
    }
}
