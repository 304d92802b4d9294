/// What a wall clock showed, in no particular zone, written `2023-12-30T23:04:21`.
///
/// It becomes a moment only together with an offset; it is never read as UTC.
public struct LocalTime: Hashable, Sendable, LosslessStringConvertible {
    public let date: CalendarDate
    private let secondOfDay: Int

    public var hour: Int { secondOfDay / 3600 }
    public var minute: Int { secondOfDay / 60 % 60 }
    public var second: Int { secondOfDay % 60 }

    public init?(_ text: String) {
        var scanner = TextScanner(text)
        guard let time = LocalTime(from: &scanner), scanner.isAtEnd else { return nil }
        self = time
    }

    init?(from scanner: inout TextScanner) {
        guard let date = CalendarDate(from: &scanner), scanner.skip(oneOf: "Tt "),
            let hour = scanner.number(digits: 2), hour < 24, scanner.skip(oneOf: ":"),
            let minute = scanner.number(digits: 2), minute < 60, scanner.skip(oneOf: ":"),
            let second = scanner.number(digits: 2), second <= 60
        else { return nil }
        self.date = date
        // A leap second is folded into the second before it.
        secondOfDay = hour * 3600 + minute * 60 + min(second, 59)
    }

    public init(_ moment: Timestamp, at offset: UTCOffset) {
        let seconds = moment.milliseconds.floorDivided(by: 1000) + Int64(offset.minutes) * 60
        let days = seconds.floorDivided(by: 86_400)
        date = CalendarDate(daysSince1970: Int(clamping: days))
        secondOfDay = Int(seconds - days * 86_400)
    }

    public func moment(at offset: UTCOffset) -> Timestamp {
        let seconds = Int64(date.daysSince1970) * 86_400 + Int64(secondOfDay - offset.minutes * 60)
        return Timestamp(milliseconds: seconds * 1000)
    }

    public var description: String { String(decoding: digits, as: UTF8.self) }

    var digits: [UInt8] {
        var text: [UInt8] = []
        text.reserveCapacity(24)
        text.append(nil, date.year, width: 4)
        text.append("-", date.month)
        text.append("-", date.day)
        text.append("T", hour)
        text.append(":", minute)
        text.append(":", second)
        return text
    }
}

extension Int64 {
    func floorDivided(by divisor: Int64) -> Int64 { self / divisor - (self % divisor < 0 ? 1 : 0) }
}
