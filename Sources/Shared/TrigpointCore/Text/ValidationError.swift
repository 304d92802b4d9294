/// Why something that a person typed cannot be accepted. The phone and the server both show these words.
public struct ValidationError: Error, Hashable, Sendable, CustomStringConvertible {
    /// The English, without a full stop. It is worded to follow the name of the field.
    public let description: String
    /// A stable name, by which other languages find their words.
    public let reason: String
    /// The values that those words need, by name.
    public let arguments: KeyValuePairs<String, String>

    package init(_ description: String, because reason: String, _ arguments: KeyValuePairs<String, String> = [:]) {
        self.description = description
        self.reason = reason
        self.arguments = arguments
    }

    public static func == (one: Self, other: Self) -> Bool { one.description == other.description }

    public func hash(into hasher: inout Hasher) { hasher.combine(description) }
}

extension ValidationError {
    public static var required: Self { Self("is required", because: "required") }
    static var controlCharacters: Self { Self("must not contain control characters", because: "control_characters") }
    static var notANumber: Self { Self("must be a number, such as 12.5", because: "not_a_number") }
    static var tooManyDigits: Self { Self("must have at most 15 digits", because: "too_many_digits", ["most": "15"]) }
    static var notADate: Self { Self("must be a date, such as 2026-12-31", because: "not_a_date") }
    static var shortYear: Self { Self("must have a year of four digits, as in 2026-12-31", because: "short_year") }
    static var noSuchDay: Self { Self("names a day that does not exist", because: "no_such_day") }
    static var notYesOrNo: Self { Self("must be yes or no", because: "not_yes_or_no") }
    static var severalChoices: Self { Self("takes only one choice", because: "several_choices") }

    static func tooLong(limit: Int) -> Self {
        Self("must have at most \(limit) characters", because: "too_long", ["most": String(limit)])
    }

    static func tooManyChoices(limit: Int) -> Self {
        Self("takes at most \(limit) choices", because: "too_many_choices", ["most": String(limit)])
    }

    static func ambiguous(_ typed: String, numbers one: String, _ other: String) -> Self {
        Self(
            ambiguity(typed, one, other, instead: "one of these"), because: "ambiguous_number",
            ["one": one, "other": other])
    }

    static func ambiguous(_ typed: String, dates first: CalendarDate, _ second: CalendarDate) -> Self {
        let (one, other) = (first.description, second.description)
        return Self(
            ambiguity(typed, first.spelledOut, second.spelledOut, instead: "\(one) or \(other)"),
            because: "ambiguous_date", ["one": one, "other": other])
    }

    package static func outOfRange(least: String?, most: String?, isDate: Bool = false) -> Self {
        if let least, let most {
            return Self("must be from \(least) to \(most)", because: "out_of_range", ["least": least, "most": most])
        }
        if let least {
            return isDate
                ? Self("must be \(least) or later", because: "too_early", ["least": least])
                : Self("must be at least \(least)", because: "too_small", ["least": least])
        }
        let most = most ?? ""
        return isDate
            ? Self("must be \(most) or earlier", because: "too_late", ["most": most])
            : Self("must be at most \(most)", because: "too_large", ["most": most])
    }

    static func notAChoice(_ typed: String, choices: [String]) -> Self {
        let options = choices.count <= 10 ? choices.joined(separator: ", ") : "its \(choices.count) choices"
        let shown = excerpt(of: typed)
        return Self("must be one of \(options), not “\(shown)”", because: "not_a_choice", ["typed": shown])
    }

    private static func ambiguity(_ typed: String, _ one: String, _ other: String, instead: String) -> String {
        "is ambiguous: “\(excerpt(of: typed))” can mean \(one) or \(other). Write \(instead)"
    }

    private static func excerpt(of text: String) -> String {
        var shown = ""
        for scalar in text.unicodeScalars.prefix(40) where !scalar.isControl { shown.unicodeScalars.append(scalar) }
        return text.unicodeScalars.count > 40 ? shown + "…" : shown
    }
}
