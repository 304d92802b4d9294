/// Why something that a person typed cannot be accepted. The phone and the server both show these words.
public struct ValidationError: Error, Hashable, Sendable, CustomStringConvertible {
    /// The reason, without a full stop. It is worded to follow the name of the field.
    public let description: String

    private init(_ description: String) { self.description = description }

    public static let required = ValidationError("is required")
    static let controlCharacters = ValidationError("must not contain control characters")
    static let notANumber = ValidationError("must be a number, such as 12.5")
    static let tooManyDigits = ValidationError("must have at most 15 digits")
    static let notADate = ValidationError("must be a date, such as 2026-12-31")
    static let shortYear = ValidationError("must have a year of four digits, as in 2026-12-31")
    static let noSuchDay = ValidationError("names a day that does not exist")
    static let notYesOrNo = ValidationError("must be yes or no")
    static let severalChoices = ValidationError("takes only one choice")

    static func tooLong(limit: Int) -> ValidationError { ValidationError("must have at most \(limit) characters") }
    static func tooManyChoices(limit: Int) -> ValidationError { ValidationError("takes at most \(limit) choices") }

    static func ambiguous(_ typed: String, _ one: String, _ other: String, instead: String) -> ValidationError {
        ValidationError("is ambiguous: \(quoting(typed)) can mean \(one) or \(other). Write \(instead)")
    }

    static func outOfRange(least: String?, most: String?, isDate: Bool) -> ValidationError {
        if let least, let most { return ValidationError("must be from \(least) to \(most)") }
        if let least { return ValidationError(isDate ? "must be \(least) or later" : "must be at least \(least)") }
        return ValidationError(isDate ? "must be \(most ?? "") or earlier" : "must be at most \(most ?? "")")
    }

    static func notAChoice(_ typed: String, choices: [String]) -> ValidationError {
        let options = choices.count <= 10 ? choices.joined(separator: ", ") : "its \(choices.count) choices"
        return ValidationError("must be one of \(options), not \(quoting(typed))")
    }

    private static func quoting(_ text: String) -> String {
        var shown = ""
        for scalar in text.unicodeScalars.prefix(40) where !scalar.isControl { shown.unicodeScalars.append(scalar) }
        return "“\(shown)\(text.unicodeScalars.count > 40 ? "…" : "")”"
    }
}
