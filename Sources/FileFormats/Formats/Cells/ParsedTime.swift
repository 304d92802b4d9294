import Foundation
import TrigpointCore

/// A date, perhaps with a time and a zone, as people and spreadsheets write it.
public enum ParsedTime: Hashable, Sendable {
    case moment(Timestamp)
    /// A time with no zone. A date alone stands for its start.
    case local(LocalTime)

    /// The order of day and month in a date such as `03/04/2026`.
    public enum Order: Sendable {
        case dayFirst, monthFirst
    }

    public static let ambiguity = CellError("can be read with the day or with the month first")
    private static let twoDigitYear = CellError("has a year of two digits. Choose the date order: dmy or mdy")
    private static let unreadable = CellError("is not a date, such as 2026-12-31 or 2026-12-31 14:30")
    /// More than any date has. Reading a longer text would only be slow.
    private static let maxBytes = 300
    private static let weekdays = ["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"]

    /// Parses the text of a cell.
    ///
    /// - Throws: `ambiguity` where an order is needed and none is given.
    public init(_ text: String, order: Order? = nil) throws(CellError) {
        guard text.utf8.count <= Self.maxBytes else { throw Self.unreadable }
        if let time = Timestamp(text).map(Self.moment) ?? LocalTime(text).map(Self.local) ?? Self.sinceEpoch(text) {
            self = time
            return
        }
        let (date, rest) = Self.split(text)
        let (clock, zone) = try Self.clock(rest)
        guard let local = LocalTime("\(try Self.date(date, order: order))T\(clock)") else {
            throw CellError("names a time that does not exist")
        }
        self = zone.map { .moment(local.moment(at: $0)) } ?? .local(local)
    }

    /// The order that a date must have because its day is above twelve, or nil if it does not show one.
    public static func order(shownBy text: String) -> Order? {
        guard text.utf8.count <= maxBytes, let (one, other, _) = numbers(in: split(text).date),
            (one > 12) != (other > 12)
        else { return nil }
        return one > 12 ? .dayFirst : .monthFirst
    }

    /// Whether the text is a date that can be read with the day or with the month first.
    public static func needsOrder(_ text: String) -> Bool {
        do { _ = try Self(text) } catch { return error == ambiguity }
        return false
    }

    /// Whether the text is a date in some order of day and month. A plain number is not, though it might be read as
    /// one.
    public static func isDate(_ text: String) -> Bool {
        guard (6...45).contains(text.utf8.count), text.contains(where: \.isNumber), Double(text) == nil else {
            return false
        }
        return [Order.dayFirst, .monthFirst].contains { (try? Self(text, order: $0)) != nil }
    }

    /// Parses seconds or milliseconds since 1970.
    private static func sinceEpoch(_ text: String) -> Self? {
        guard [10, 13].contains(text.utf8.count), text.hasPrefix("1"), let number = Int64(text) else { return nil }
        return .moment(Timestamp(milliseconds: text.utf8.count == 10 ? number * 1000 : number))
    }

    private static func split(_ text: String) -> (date: Substring, clock: Substring) {
        var text = Substring(text.lowercased())
        // EXIF writes colons in the date too.
        if text.utf8.dropFirst(4).first == UInt8(ascii: ":"), text.prefix(4).allSatisfy(\.isNumber) {
            text = text.replacing(":", with: "-", maxReplacements: 2)
        }
        guard var start = text.firstIndex(of: ":") else { return (text, "") }
        while start > text.startIndex, text[text.index(before: start)].isNumber { start = text.index(before: start) }
        let date = text[..<start]
        return (date.last == "t" ? date.dropLast() : date, text[start...])
    }

    /// The numbers of a date that has its year last. Dates with points are left out, because their day is always first.
    private static func numbers(in date: Substring) -> (Int, Int, year: Int)? {
        let parts = date.split { "/-, ".contains($0) }
        guard parts.count == 3, parts[2].count == 4, let one = Int(parts[0]), let other = Int(parts[1]),
            let year = Int(parts[2])
        else { return nil }
        return (one, other, year)
    }

    private static func date(_ text: Substring, order: Order?) throws(CellError) -> CalendarDate {
        let noSuchDay = CellError("names a day that does not exist")
        if let short = text.wholeMatch(of: /(\d\d?[-.\/ ](?:\d\d?|[a-z]+)[-.\/ ])(\d\d)[ ,]*/) {
            // The year could also be the first of the three.
            guard order != nil else { throw twoDigitYear }
            return try date("\(short.1)\(short.2 < "70" ? "20" : "19")\(short.2)", order: order)
        }
        if let (one, other, year) = numbers(in: text) {
            guard order != nil || one == other || max(one, other) > 12 else { throw ambiguity }
            let (day, month) =
                order ?? (other > 12 ? .monthFirst : .dayFirst) == .dayFirst ? (one, other) : (other, one)
            guard let date = CalendarDate(year: year, month: month, day: day) else { throw noSuchDay }
            return date
        }
        if text.count == 8, let number = Int(text) {
            guard let date = CalendarDate(year: number / 10_000, month: number / 100 % 100, day: number % 100),
                date.year >= 1900
            else { throw unreadable }
            return date
        }
        guard Double(text.replacing(",", with: ".")) == nil else {
            throw CellError("is a number. Give the column a date format, and save the file again")
        }
        let words = text.split { $0.isWhitespace || $0 == "," }
            .filter { word in
                word != "at" && word != "of" && !weekdays.contains { word.count > 2 && $0.hasPrefix(word) }
            }
            .map {
                $0.first?.isNumber == true && ["st", "nd", "rd", "th"].contains($0.suffix(2)) ? $0.dropLast(2) : $0
            }
        do {
            return try CalendarDate(typed: words.joined(separator: " "))
        } catch {
            guard let date = MonthNames.translating(String(text)).flatMap({ try? CalendarDate(typed: $0) }) else {
                throw CellError(error.description)
            }
            return date
        }
    }

    /// Parses a time of day into the form `14:30:00`, and its zone if it has one.
    private static func clock(_ text: Substring) throws(CellError) -> (String, UTCOffset?) {
        guard !text.isEmpty else { return ("00:00:00", nil) }
        let digits = text.prefix { $0.isNumber || ":.,".contains($0) }
        var parts = digits.prefix { !".,".contains($0) }.split(separator: ":").map { Int($0) ?? -1 }
        guard (2...3).contains(parts.count), parts.allSatisfy((0..<100).contains) else { throw unreadable }
        var rest = text.dropFirst(digits.count).filter { !$0.isWhitespace && $0 != "." }[...]
        if rest == "uhr" || rest == "h" { rest = "" }
        if rest.hasPrefix("am") || rest.hasPrefix("pm") {
            guard parts[0] <= 12 else { throw unreadable }
            parts[0] = parts[0] % 12 + (rest.hasPrefix("pm") ? 12 : 0)
            rest.removeFirst(2)
        }
        let clock = (parts + [0]).prefix(3).map { $0 < 10 ? "0\($0)" : "\($0)" }.joined(separator: ":")
        return (clock, rest.isEmpty ? nil : try zone(rest))
    }

    private static func zone(_ text: Substring) throws(CellError) -> UTCOffset {
        let offset = text.trimmingPrefix("utc").trimmingPrefix("gmt").filter { $0 != ":" }
        guard !offset.isEmpty, offset != "z" else { return .utc }
        guard offset.first == "+" || offset.first == "-", offset.count <= 5, let number = Int(offset),
            let zone = UTCOffset(minutes: offset.count > 3 ? number / 100 * 60 + number % 100 : number * 60)
        else { throw CellError("has a time zone that is not an offset, such as +01:00") }
        return zone
    }
}
