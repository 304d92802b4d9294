/// English text with gaps, which other languages may put in another order.
package struct Phrase: ExpressibleByStringInterpolation {
    package struct StringInterpolation: StringInterpolationProtocol {
        fileprivate var key = ""
        fileprivate var values: [String] = []

        package init(literalCapacity: Int, interpolationCount: Int) {}

        package mutating func appendLiteral(_ literal: String) { key += literal }

        package mutating func appendInterpolation(_ value: some CustomStringConvertible) {
            values.append(value.description)
            key += "%\(values.count)"
        }
    }

    /// The text with its gaps as `%1` to `%9`.
    let key: String
    let values: [String]

    package init(stringLiteral text: String) { (key, values) = (text, []) }

    package init(stringInterpolation parts: StringInterpolation) { (key, values) = (parts.key, parts.values) }
}

/// The phrase in the present language. Give it a literal on one line: a test looks each one up in the translations.
package func localized(_ phrase: Phrase) -> String {
    let pieces = (Language.current.translation.phrases[phrase.key] ?? phrase.key)
        .split(separator: "%", omittingEmptySubsequences: false)
    return pieces.dropFirst().reduce(String(pieces[0])) { text, piece in
        guard let gap = piece.first?.wholeNumberValue, phrase.values.indices.contains(gap - 1) else {
            return text + "%" + piece
        }
        return text + phrase.values[gap - 1] + piece.dropFirst()
    }
}

extension String {
    /// In the present language if it is one of `Translation.words`. An owner's own words stay as they are.
    package var translatedWord: String {
        guard let word = Language.current.translation.words[lowercased()] else { return self }
        return first?.isUppercase == true ? word.asLabel : word
    }
}
