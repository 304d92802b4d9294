/// The questions for one content type of a project, such as a progress photo or a safety violation.
public struct ReportForm: Hashable, Sendable {
    /// What a form makes of some values.
    public struct Check: Hashable, Sendable {
        /// Without blanks. One that was complained of, or that the form does not know, is as it was given.
        public var values: [String: FieldValue] = [:]
        /// In the order of the fields.
        public var faults: [Fault] = []
        /// The keys of the fields whose conditions do not hold.
        public var hidden: [String] = []
    }

    public struct Fault: Hashable, Sendable {
        public let key: String
        public let complaint: Complaint
    }

    /// Names the content type in a report's `form`.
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

    /// Reads each value as its field means it. Automatic fields are passed over.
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

    /// Holds only what changes to the rules, which may be stricter now than when the report was made.
    public func check(changing old: [String: FieldValue], to new: [String: FieldValue]) -> Check {
        let oldFaults = check(old).faults
        var result = check(new)
        result.faults.removeAll { oldFaults.contains($0) && old[$0.key] == result.values[$0.key] }
        for (key, value) in old where new[key] == value { result.values[key] = value }
        return result
    }

    /// What was typed into the form, without the answers to questions that it has stopped asking.
    ///
    /// - Parameter stored: For an edit. What was hidden in it from the start is none of the edit's business, and stays.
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
            return chosen.contains { $0.spellingKey == value.description.spellingKey }
        }
        return actual.description.spellingKey == value.description.spellingKey
    }
}
