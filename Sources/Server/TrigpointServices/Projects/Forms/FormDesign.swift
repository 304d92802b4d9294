import Synchronization
import TrigpointAPI
import TrigpointCommon

// Validates the forms that an owner designs. Errors name the field by its JSON path: `forms.0.fields.2.key`.

extension [ReportForm] {
    package static let maxCount = 20

    /// Returns the validated forms, with each default, bound and condition converted to its field's type and spelling.
    package func validated() throws(Problem) -> [ReportForm] {
        guard (1...Self.maxCount).contains(count) else { throw .invalid("forms", "must be 1 to \(Self.maxCount)") }
        var valid: [ReportForm] = []
        var privacy: [String: Bool] = [:]
        for (index, given) in enumerated() {
            let form = try given.validated(at: "forms.\(index)")
            guard !valid.contains(where: { $0.key == form.key }) else {
                throw .invalid("forms.\(index).key", "is already the key of another form")
            }
            for (fieldIndex, field) in form.fields.enumerated()
            where privacy.updateValue(field.isPrivate, forKey: field.key) == !field.isPrivate {
                throw .invalid(
                    "forms.\(index).fields.\(fieldIndex).is_private",
                    "must be the same in every form that has \(field.key)")
            }
            valid.append(form)
        }
        return valid
    }
}

extension ReportForm {
    package func validated(at path: String) throws(Problem) -> ReportForm {
        guard fields.count <= ReportContent.maxFields else {
            throw .invalid("\(path).fields", .mustBe(upTo: ReportContent.maxFields))
        }
        var valid = try ReportForm(
            key: key.validFieldKey("\(path).key"), name: name.validLine("\(path).name", maxLength: 100, required: true),
            fields: [])
        for (index, field) in fields.enumerated() {
            valid.fields.append(try field.validated(at: "\(path).fields.\(index)", after: valid))
        }
        return valid
    }
}

extension FormField {
    package static let maxChoices = 20_000
    package static let maxChoiceLength = 200

    /// - Parameter earlier: The form up to this field.
    package func validated(at path: String, after earlier: ReportForm) throws(Problem) -> FormField {
        guard (Kind.asked + Kind.automatic).contains(kind) else {
            throw .invalid("\(path).kind", "must be \(Kind.expectation)")
        }
        guard earlier[key] == nil else { throw .invalid("\(path).key", "is already the key of another field") }
        var valid = try FormField(
            key.validFieldKey("\(path).key"), kind, label: label?.validLine("\(path).label", maxLength: 200).nonEmpty,
            help: help?.validText("\(path).help", maxLength: 1000).nonEmpty,
            // The public never sees a phone number.
            isPrivate: isPrivate || kind == .userPhone)
        if kind.isAutomatic {
            guard !isRequired else { throw .invalid("\(path).is_required", "cannot be set for an automatic field") }
            guard shownWhen == nil else { throw .invalid("\(path).shown_when", "cannot be set for an automatic field") }
        }
        valid.choices = try validChoices("\(path).choices")
        valid.allowsOtherChoices = allowsOtherChoices && kind.hasChoices
        for (bound, name) in [(minimum, "minimum"), (maximum, "maximum")]
        where bound?.isBlank == false && !kind.hasRange {
            throw .invalid("\(path).\(name)", "is only for a number or a date")
        }
        // The order matters: the maximum is checked against the minimum, and the default against both.
        valid.minimum = try valid.read(minimum, as: "\(path).minimum")
        valid.maximum = try valid.read(maximum, as: "\(path).maximum")
        valid.shownWhen = try shownWhen?.validated(at: "\(path).shown_when", after: earlier)
        guard !kind.isAutomatic else { return valid }
        valid.defaultValue = try valid.read(defaultValue, as: "\(path).default")
        (valid.isRequired, valid.keepsLastValue) = (isRequired, keepsLastValue)
        return valid
    }

    private func validChoices(_ name: String) throws(Problem) -> [String] {
        guard kind.hasChoices || choices.isEmpty else { throw .invalid(name, "are only for a field of choices") }
        guard choices.count <= Self.maxChoices else { throw .invalid(name, .mustBe(upTo: Self.maxChoices)) }
        let valid = try NormalizedChoices.shared.normalized(choices, as: name)
        guard !valid.isEmpty || allowsOtherChoices || !kind.hasChoices else {
            throw .invalid(name, "must be at least one, unless others are allowed")
        }
        return valid
    }

    fileprivate func read(_ value: FieldValue?, as name: String) throws(Problem) -> FieldValue? {
        guard let value else { return nil }
        do { return try read(value) } catch { throw .invalid(name, error) }
    }
}

extension FormField.Condition {
    fileprivate func validated(at path: String, after earlier: ReportForm) throws(Problem) -> Self {
        guard var other = earlier[field], !other.kind.isAutomatic else {
            throw .invalid("\(path).field", "must be an earlier field that people fill in")
        }
        if other.kind == .choices { other.kind = .choice }
        guard let value = try other.read(value, as: "\(path).value") else { throw .invalid("\(path).value", .required) }
        return Self(field: field, value: value)
    }
}

/// Caches normalized lists of choices. The form designer validates its draft every few keystrokes, and long lists would
/// be most of that cost.
private final class NormalizedChoices: Sendable {
    static let shared = NormalizedChoices()
    private static let capacity = 8
    private static let minCachedCount = 200

    private let cache = Mutex<[[String]: [String]]>([:])

    /// Returns the choices without blanks, and without duplicates in any spelling.
    func normalized(_ choices: [String], as name: String) throws(Problem) -> [String] {
        if let valid = cache.withLock({ $0[choices] }) { return valid }
        var (valid, seen) = ([String](), Set<String>())
        for choice in choices {
            let text = try choice.validLine(name, maxLength: FormField.maxChoiceLength)
            if !text.isEmpty, seen.insert(text.ignoringCaseAndSpacing).inserted { valid.append(text) }
        }
        guard choices.count >= Self.minCachedCount else { return valid }
        cache.withLock { [valid] cache in
            if cache.count >= Self.capacity { cache.removeAll() }
            (cache[choices], cache[valid]) = (valid, valid)
        }
        return valid
    }
}
