extension CalendarDate {
    private static let monthNames = [
        "January", "February", "March", "April", "May", "June", "July", "August", "September", "October", "November",
        "December",
    ]

    /// Reads a date as people write it: `2026-12-31`, `31.12.2026`, `31/12/2026`, `12/31/2026` or `31 Dec 2026`.
    ///
    /// With points the day comes first. Otherwise a date that reads both ways, as `03/04/2026` does, is refused.
    public init(typed text: String) throws(ValidationError) {
        let parts = text.lowercased().split { $0.isSpace || "./-,".contains($0) }.map { String($0) }
        guard parts.count == 3 else { throw .notADate }
        let yearIsFirst = parts[0].utf8.count == 4 && Self.number(parts[0]) != nil
        let (yearText, one, other) = yearIsFirst ? (parts[0], parts[1], parts[2]) : (parts[2], parts[0], parts[1])
        guard let year = Self.number(yearText) else { throw .notADate }

        var readings: [(month: Int, day: Int)]
        if let month = Self.month(named: one), let day = Self.number(other) {
            readings = [(month, day)]
        } else if let month = Self.month(named: other), let day = Self.number(one) {
            readings = [(month, day)]
        } else if let one = Self.number(one), let other = Self.number(other) {
            readings = yearIsFirst ? [(one, other)] : [(other, one)]
            if !yearIsFirst, one != other, one > 12 || other > 12 || !text.contains(where: { $0 == "." }) {
                readings.append((one, other))
            }
        } else {
            throw .notADate
        }
        guard yearText.utf8.count == 4 else { throw .shortYear }

        let dates = readings.compactMap { CalendarDate(year: year, month: $0.month, day: $0.day) }
        guard let date = dates.first else { throw .noSuchDay }
        guard dates.count == 1 else { throw .ambiguous(text.trimmed, dates: date, dates[1]) }
        self = date
    }

    var spelledOut: String { "\(day) \(Self.monthNames[month - 1])" }

    private static func number(_ text: String) -> Int? {
        var scanner = TextScanner(text)
        return text.utf8.count <= 4 ? scanner.number(digits: text.utf8.count) : nil
    }

    private static func month(named word: String) -> Int? {
        guard word.utf8.count >= 3 else { return nil }
        return monthNames.firstIndex { $0.lowercased().utf8.starts(with: word.utf8) }.map { $0 + 1 }
    }
}
