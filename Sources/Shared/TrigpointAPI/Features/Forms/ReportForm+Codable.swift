extension ReportForm: Codable {
    public init(from decoder: any Decoder) throws {
        let values = try decoder.container(keyedBy: CodingKeys.self)
        try self.init(
            key: values.decode(String.self, forKey: .key), name: values.decode(String.self, forKey: .name),
            fields: values.decode([FormField].self, forKey: .fields))
    }

    public func encode(to encoder: any Encoder) throws {
        var values = encoder.container(keyedBy: CodingKeys.self)
        try values.encode(key, forKey: .key)
        try values.encode(name, forKey: .name)
        try values.encode(fields, forKey: .fields)
    }

    private enum CodingKeys: String, CodingKey { case key, name, fields }
}

extension FormField: Codable {
    public init(from decoder: any Decoder) throws {
        let values = try decoder.container(keyedBy: CodingKeys.self)
        func optional<Value: Decodable>(_ key: CodingKeys) throws -> Value? {
            try values.decodeIfPresent(Value.self, forKey: key)
        }
        try self.init(
            values.decode(String.self, forKey: .key), values.decode(Kind.self, forKey: .kind), label: optional(.label),
            help: optional(.help), isRequired: optional(.isRequired) ?? false, defaultValue: optional(.defaultValue),
            minimum: optional(.minimum), maximum: optional(.maximum), choices: optional(.choices) ?? [],
            allowsOtherChoices: optional(.allowsOtherChoices) ?? false, shownWhen: optional(.shownWhen),
            isPrivate: optional(.isPrivate) ?? false, keepsLastValue: optional(.keepsLastValue) ?? false)
    }

    public func encode(to encoder: any Encoder) throws {
        var values = encoder.container(keyedBy: CodingKeys.self)
        try values.encode(key, forKey: .key)
        try values.encode(kind, forKey: .kind)
        try values.encodeIfPresent(label, forKey: .label)
        try values.encodeIfPresent(help, forKey: .help)
        try values.encode(isRequired, forKey: .isRequired)
        try values.encodeIfPresent(defaultValue, forKey: .defaultValue)
        try values.encodeIfPresent(minimum, forKey: .minimum)
        try values.encodeIfPresent(maximum, forKey: .maximum)
        if kind.hasChoices || !choices.isEmpty {
            try values.encode(choices, forKey: .choices)
            try values.encode(allowsOtherChoices, forKey: .allowsOtherChoices)
        }
        try values.encodeIfPresent(shownWhen, forKey: .shownWhen)
        try values.encode(isPrivate, forKey: .isPrivate)
        try values.encode(keepsLastValue, forKey: .keepsLastValue)
    }

    private enum CodingKeys: String, CodingKey {
        case key, kind, label, help, minimum, maximum, choices
        case isRequired = "is_required"
        case defaultValue = "default"
        case allowsOtherChoices = "allows_other_choices"
        case shownWhen = "shown_when"
        case isPrivate = "is_private"
        case keepsLastValue = "keeps_last_value"
    }
}

extension FormField.Kind: TextCodable {
    public static var expectation: String { "one of \((asked + automatic).map(\.description).joined(separator: ", "))" }
}

extension FormField.Condition: Codable {
    public init(from decoder: any Decoder) throws {
        let values = try decoder.container(keyedBy: CodingKeys.self)
        try self.init(
            field: values.decode(String.self, forKey: .field), value: values.decode(FieldValue.self, forKey: .value))
    }

    public func encode(to encoder: any Encoder) throws {
        var values = encoder.container(keyedBy: CodingKeys.self)
        try values.encode(field, forKey: .field)
        try values.encode(value, forKey: .value)
    }

    private enum CodingKeys: String, CodingKey { case field, value }
}
