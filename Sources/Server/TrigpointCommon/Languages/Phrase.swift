/// English text with arguments, which other languages may put in another order.
package struct Phrase: ExpressibleByStringInterpolation {
    package struct StringInterpolation: StringInterpolationProtocol {
        fileprivate var phrase = Phrase(stringLiteral: "")

        package init(literalCapacity: Int, interpolationCount: Int) {}

        package mutating func appendLiteral(_ literal: String) {
            phrase.english += literal
            phrase.key += literal
        }

        package mutating func appendInterpolation(_ value: some CustomStringConvertible) {
            phrase.english += value.description
            phrase.key += "{{}}"
            phrase.values.append(value.description)
        }
    }

    fileprivate var english: String
    /// The text with `{{}}` for each argument.
    fileprivate var key: String
    fileprivate var values: [String] = []

    package init(stringLiteral text: String) {
        english = text
        key = text
    }

    package init(stringInterpolation parts: StringInterpolation) { self = parts.phrase }
}

/// Returns the phrase in the present language. Give it a literal on one line: a test looks for each in `locales`.
package func localized(_ phrase: Phrase) -> String {
    guard let (names, text) = Language.current.translation?.phrases[phrase.key] else { return phrase.english }
    return text.filled(with: Dictionary(zip(names, phrase.values)) { $1 })
}

extension String {
    /// The text in the present language if it is one of `Translation.words`. An owner's own words stay as they are.
    package var translatedWord: String {
        guard let word = Language.current.translation?.words[lowercased()] else { return self }
        return first?.isUppercase == true ? word.asLabel : word
    }
}
