/// A language that the public pages speak.
package enum Language: String, CaseIterable, Sendable {
    case english = "en"
    case german = "de"
    case spanish = "es"

    /// Of the page that the present task is making. The database's threads do not see it, so nothing stored is in it.
    @TaskLocal package static var current = english

    /// The offered language that the entries of `Accept-Language` weigh most (RFC 9110, 12.5.4).
    package init(accepting entries: [String]) {
        var best = (language: Self.english, weight: 0.0)
        for entry in entries {
            let parts = entry.lowercased().split(separator: ";q=", omittingEmptySubsequences: false)
            let weight = parts.count > 1 ? Double(parts[1]) ?? 0 : 1
            if let language = Self(rawValue: String(parts[0].prefix { $0 != "-" })), weight > best.weight {
                best = (language, weight)
            }
        }
        self = best.language
    }

    package var translation: Translation {
        switch self {
        case .english: .english
        case .german: .german
        case .spanish: .spanish
        }
    }
}

/// How one language writes things. Whatever it lacks stays English.
package struct Translation: Sendable {
    static let english = Translation(
        months: ["Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"], afterDay: "",
        betweenThousands: ",", phrases: [:], words: [:])

    let months: [String]
    let afterDay: String
    let betweenThousands: String
    /// By `Phrase.key`.
    package let phrases: [String: String]
    /// By the English, in lower case: nouns that are counted, and the statuses, fields and choices of the presets.
    package let words: [String: String]
}
