/// A day of the Gregorian calendar, from year 1 to 9999, written `2023-12-30`.
public struct CalendarDate: Hashable, Comparable, Sendable, LosslessStringConvertible {
    public let year: Int
    public let month: Int
    public let day: Int

    public init?(year: Int, month: Int, day: Int) {
        guard (1...9999).contains(year), (1...12).contains(month), day >= 1, day <= Self.days(in: month, of: year)
        else { return nil }
        (self.year, self.month, self.day) = (year, month, day)
    }

    public init?(_ text: String) {
        var scanner = TextScanner(text)
        guard let date = CalendarDate(from: &scanner), scanner.isAtEnd else { return nil }
        self = date
    }

    init?(from scanner: inout TextScanner) {
        guard let year = scanner.number(digits: 4), scanner.skip(oneOf: "-"),
            let month = scanner.number(digits: 2), scanner.skip(oneOf: "-"), let day = scanner.number(digits: 2)
        else { return nil }
        self.init(year: year, month: month, day: day)
    }

    /// Creates the date from a day count, clamped to the calendar's range.
    init(daysSince1970: Int) {
        var days = min(max(daysSince1970, Self.firstDay(of: 1)), Self.firstDay(of: 10_000) - 1)
        var year = 1970 + days / 365
        while Self.firstDay(of: year) > days { year -= 1 }
        while Self.firstDay(of: year + 1) <= days { year += 1 }
        days -= Self.firstDay(of: year)
        var month = 1
        while days >= Self.days(in: month, of: year) {
            days -= Self.days(in: month, of: year)
            month += 1
        }
        (self.year, self.month, self.day) = (year, month, days + 1)
    }

    var daysSince1970: Int {
        (1..<month).reduce(Self.firstDay(of: year) + day - 1) { $0 + Self.days(in: $1, of: year) }
    }

    public var description: String { "\(year.padded(to: 4))-\(month.padded(to: 2))-\(day.padded(to: 2))" }

    public static func < (left: Self, right: Self) -> Bool { left.daysSince1970 < right.daysSince1970 }

    /// 1 January of `year`, in days since 1970.
    private static func firstDay(of year: Int) -> Int {
        let past = year - 1
        return past * 365 + past / 4 - past / 100 + past / 400 - 719_162
    }

    private static func days(in month: Int, of year: Int) -> Int {
        switch month {
        case 2: year % 4 == 0 && (year % 100 != 0 || year % 400 == 0) ? 29 : 28
        case 4, 6, 9, 11: 30
        default: 31
        }
    }
}
