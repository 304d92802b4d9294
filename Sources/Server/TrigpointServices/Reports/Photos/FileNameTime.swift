import TrigpointAPI

/// The time in a photo's file name. Messengers strip a photo's metadata, and name it after when it was sent.
package enum FileNameTime: Equatable {
    case moment(Timestamp)
    case local(LocalTime)
    /// A name with no time of day, as that day's midnight.
    case day(LocalTime)

    /// Reads a name such as `IMG_20250506_101500.jpg` or `WhatsApp Image 2025-05-06 at 10.15.00.jpeg`. Fails unless it
    /// has one date, with the year first, from 2000 up to `now`.
    package init?(_ name: String, notAfter now: Timestamp) {
        guard name.utf8.count(where: { $0 &- 0x30 < 10 }) >= 8, name.wholeMatch(of: /(?i)[0-9a-f-]{24,}\.\w+/) == nil
        else { return nil }
        let dates = name.matches(
            of: /(?:^|[^0-9])(20[0-9]{2})([-_.]?)([0-9]{2})\2([0-9]{2})(?=[^0-9]|$|[0-9]{6}(?:[0-9]{3})?(?:[^0-9]|$))/)
        guard let date = dates.first, dates.count == 1,
            let midnight = LocalTime("\(date.1)-\(date.3)-\(date.4)T00:00:00"),
            midnight.moment(at: .utc) <= now + .days(1)
        else { return nil }
        let clock = name[date.range.upperBound...].prefixMatch(
            of:
                /(?i)(?:[-_ T]|[ _][a-z\p{L} ]{1,6}[ _])?([0-9]{2}|[0-9](?=\.))([-_.:h]?)([0-9]{2})[-_.:m]?([0-9]{2})(?:[0-9]{3})?(?![0-9])(?:\s?([ap])m)?/
        )
        guard let clock, var hour = Int(clock.1) else {
            self = .day(midnight)
            return
        }
        if let half = clock.5 { hour = hour % 12 + (half.lowercased() == "p" ? 12 : 0) }
        let local = LocalTime("\(midnight.date)T\(hour < 10 ? "0" : "")\(hour):\(clock.3):\(clock.4)")
        // A Pixel names its photos in UTC.
        self = local.map { name.hasPrefix("PXL_") ? .moment($0.moment(at: .utc)) : .local($0) } ?? .day(midnight)
    }
}
