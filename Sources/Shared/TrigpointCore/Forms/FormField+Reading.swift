extension FormField {
    /// How many choices one value can hold.
    public static let maxChosen = 100

    /// The value in the field's own type and spelling: `12,5` becomes 12.5, and ` SAFETY ` the choice `safety`.
    ///
    /// - Returns: Nil for a blank value.
    public func read(_ value: FieldValue) throws(ValidationError) -> FieldValue? {
        guard !value.isBlank else { return nil }
        switch kind {
        case .number: return .number(try readNumber(value))
        case .date: return .text(try readDate(value).description)
        case .yesNo: return .flag(try value.readFlag())
        case .choice: return .text(try readChoice(value))
        case .choices: return try readChoices(value)
        default:
            // Programs may keep a number or a list under a text field's key.
            guard case .text(let text) = value else { return value }
            return .text(try text.trimmed.checked(maxLength: TextLimit.text))
        }
    }

    private func readNumber(_ value: FieldValue) throws(ValidationError) -> Double {
        let number = if case .number(let number) = value { number } else { try Double(typed: value.description) }
        guard number.isFinite else { throw .notANumber }
        try requireInRange(number) { bound in if case .number(let bound) = bound { bound } else { nil } }
        return number
    }

    private func readDate(_ value: FieldValue) throws(ValidationError) -> CalendarDate {
        let date = try CalendarDate(typed: value.description)
        try requireInRange(date) { CalendarDate($0.description) }
        return date
    }

    private func requireInRange<Value: Comparable>(_ value: Value, bound: (FieldValue) -> Value?)
        throws(ValidationError)
    {
        let (least, most) = (minimum.flatMap(bound), maximum.flatMap(bound))
        guard value < least ?? value || value > most ?? value else { return }
        throw .outOfRange(least: minimum?.description, most: maximum?.description, isDate: kind == .date)
    }

    private func readChoice(_ value: FieldValue) throws(ValidationError) -> String {
        if case .list(let list) = value, list.count > 1 { throw .severalChoices }
        var finder = ChoiceFinder(self)
        return try finder.choice(for: value.description)
    }

    private func readChoices(_ value: FieldValue) throws(ValidationError) -> FieldValue? {
        var finder = ChoiceFinder(self)
        let typed: [String] =
            if case .list(let list) = value {
                list
            } else if let whole = finder.listed(value.description) {
                // A choice can have a comma in it.
                [whole]
            } else {
                value.description.split { $0 == "," || $0 == ";" || $0.isNewline }.map { String($0) }
            }
        guard typed.count <= Self.maxChosen else { throw .tooManyChoices(limit: Self.maxChosen) }
        var (chosen, seen) = ([String](), Set<String>())
        for text in typed where !text.trimmed.isEmpty {
            let choice = try finder.choice(for: text)
            if seen.insert(choice.ignoringCaseAndSpacing).inserted { chosen.append(choice) }
        }
        return chosen.isEmpty ? nil : .list(chosen)
    }
}

/// Finds what was typed among a field's choices.
private struct ChoiceFinder {
    private let field: FormField
    /// An index of the choices by spelling key. It is built only when an exact match fails, because a list can be long.
    private var bySpelling: [String: String]?

    init(_ field: FormField) { self.field = field }

    mutating func choice(for text: String) throws(ValidationError) -> String {
        if let choice = listed(text) { return choice }
        guard field.allowsOtherChoices else { throw .notAChoice(text.trimmed, choices: field.choices) }
        return try text.trimmed.checked(maxLength: TextLimit.text)
    }

    mutating func listed(_ text: String) -> String? {
        if field.choices.contains(text) { return text }
        if bySpelling == nil {
            var index: [String: String] = [:]
            for choice in field.choices { index[choice.ignoringCaseAndSpacing] = choice }
            bySpelling = index
        }
        return bySpelling?[text.ignoringCaseAndSpacing]
    }
}

extension FieldValue {
    /// Reads yes or no, as people write them.
    public func readFlag() throws(ValidationError) -> Bool {
        switch description.ignoringCaseAndSpacing {
        case "yes", "y", "true", "1": return true
        case "no", "n", "false", "0": return false
        default: throw .notYesOrNo
        }
    }
}
