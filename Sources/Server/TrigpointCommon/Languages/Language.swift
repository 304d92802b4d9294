/// A language that has a catalogue in `locales`.
package enum Language: String, CaseIterable, Sendable {
    case english = "en"
    case german = "de"
    case spanish = "es"

    /// The language of what this task is wording. The database's threads do not see it, so nothing stored is in it.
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

    /// The language's catalogue. It is nil for English, which is in the source, and where the file cannot be read.
    package var translation: Translation? { self == .english ? nil : Self.translations[self] }

    private static let translations: [Language: Translation] = {
        guard let folder = installedFolder("locales") else { return [:] }
        return allCases.filter { $0 != .english }.reduce(into: [:]) {
            $0[$1] = try? Translation(contentsOf: folder.appending(path: "\($1.rawValue).json"))
        }
    }()
}
