/// The questions for one content type of a project, such as a progress photo or a safety violation.
public struct ReportForm: Hashable, Sendable {
    /// The result of validating values against a form.
    public struct Check: Hashable, Sendable {
        /// The normalised values, without blanks. One that is invalid, or that the form does not know, stays as it was
        /// given.
        public var values: [String: FieldValue] = [:]
        /// The validation errors, in the order of the fields.
        public var faults: [Fault] = []
        /// The keys of the fields whose conditions do not hold.
        public var hidden: [String] = []
    }

    public struct Fault: Hashable, Sendable {
        public let key: String
        public let complaint: ValidationError
    }

    /// The content type's key in a report's `form`.
    public var key: String
    public var name: String
    public var fields: [FormField]

    public init(key: String, name: String, fields: [FormField]) {
        self.key = key
        self.name = name
        self.fields = fields
    }

    public subscript(key: String) -> FormField? { fields.first { $0.key == key } }

    /// The values that a new report starts with.
    public var defaults: [String: FieldValue] { check([:], fillingDefaults: true).values }

    /// Validates and normalises each value according to its field. Automatic fields are skipped.
    ///
    /// - Parameter fillingDefaults: Gives a default to each field that is shown and not mentioned. A blank is a mention.
    public func check(_ given: [String: FieldValue], fillingDefaults: Bool = false) -> Check {
        var check = Check(values: given.filter { !$0.value.isBlank })
        for field in fields where !field.kind.isAutomatic {
            let isShown = field.shownWhen.map { $0.holds(in: check) } ?? true
            if !isShown { check.hidden.append(field.key) }
            let value = given[field.key] ?? (isShown && fillingDefaults ? field.defaultValue : nil)
            do {
                check.values[field.key] = if let value { try field.read(value) } else { nil }
                if isShown, field.isRequired, check.values[field.key] == nil {
                    check.faults.append(Fault(key: field.key, complaint: .required))
                }
            } catch {
                check.faults.append(Fault(key: field.key, complaint: error))
            }
        }
        return check
    }

    /// Validates an edit. Only what changes must meet the rules, which may be stricter now than when the report was
    /// made.
    public func check(changing old: [String: FieldValue], to new: [String: FieldValue]) -> Check {
        let oldFaults = check(old).faults
        var result = check(new)
        result.faults.removeAll { oldFaults.contains($0) && old[$0.key] == result.values[$0.key] }
        for (key, value) in old where new[key] == value { result.values[key] = value }
        return result
    }

    /// The typed values, without those of fields that their conditions now hide.
    ///
    /// - Parameter stored: The values before an edit. Values that were already hidden in it are kept.
    package func droppingHidden(
        from typed: [String: FieldValue], editing stored: [String: FieldValue] = [:], fillingDefaults: Bool = false
    ) -> [String: FieldValue] {
        var kept = typed
        let unseen = check(stored).hidden
        for key in check(typed, fillingDefaults: fillingDefaults).hidden {
            kept[key] = unseen.contains(key) ? stored[key] : nil
        }
        return kept
    }
}

extension FormField.Condition {
    fileprivate func holds(in check: ReportForm.Check) -> Bool {
        guard !check.hidden.contains(field), let actual = check.values[field] else { return false }
        if case .list(let chosen) = actual {
            return chosen.contains { $0.ignoringCaseAndSpacing == value.description.ignoringCaseAndSpacing }
        }
        return actual.description.ignoringCaseAndSpacing == value.description.ignoringCaseAndSpacing
    }
}
