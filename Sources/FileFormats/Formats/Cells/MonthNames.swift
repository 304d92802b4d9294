import Foundation

/// The names of the months in the main European languages, from the system's locale data.
enum MonthNames {
    private static let languages = ["de", "fr", "es", "it", "nl", "pt", "pl", "cs", "sv", "da", "nb", "ro"]

    private static let english: [String: String] = {
        var (names, calendar) = ([String: String](), Calendar(identifier: .gregorian))
        calendar.locale = Locale(identifier: "en")
        let months = calendar.monthSymbols
        for language in languages {
            calendar.locale = Locale(identifier: language)
            for symbols in [calendar.monthSymbols, calendar.shortMonthSymbols, calendar.standaloneMonthSymbols] {
                for (name, month) in zip(symbols, months) { names[name.lowercased().filter(\.isLetter)] = month }
            }
        }
        return names
    }()

    /// Returns a date such as `6 de mayo de 2025` with the month in English, or nil if it names no month.
    static func translating(_ date: String) -> String? {
        let words = date.split { $0.isWhitespace || "./-,".contains($0) }.filter { $0 != "de" }.map(String.init)
        guard words.count == 3, words[1].allSatisfy(\.isLetter), let month = english[words[1]] else { return nil }
        return "\(words[0]) \(month) \(words[2])"
    }
}
