/// One question of a form.
public struct FormField: Hashable, Sendable {
    /// The type of a field. It is not an enum, so that a form still decodes when a later release adds a kind.
    public struct Kind: Hashable, Sendable, LosslessStringConvertible {
        public let description: String

        public init(_ name: String) { description = name }

        public static let text = Kind("text")
        public static let longText = Kind("long_text")
        public static let number = Kind("number")
        public static let date = Kind("date")
        public static let yesNo = Kind("yes_no")
        public static let choice = Kind("choice")
        public static let choices = Kind("choices")

        public static let position = Kind("position")
        public static let heading = Kind("heading")
        public static let time = Kind("time")
        public static let device = Kind("device")
        public static let userName = Kind("user_name")
        public static let userPhone = Kind("user_phone")

        /// The kinds that people fill in.
        public static let asked: [Kind] = [.text, .longText, .number, .date, .yesNo, .choice, .choices]
        /// The kinds that the server fills in when a report arrives.
        public static let automatic: [Kind] = [.position, .heading, .time, .device, .userName, .userPhone]

        public var isAutomatic: Bool { Self.automatic.contains(self) }
        public var hasChoices: Bool { self == .choice || self == .choices }
        public var hasRange: Bool { self == .number || self == .date }
    }

    /// A condition on an earlier field. It holds when that field has this value, or includes it among several.
    public struct Condition: Hashable, Sendable {
        public var field: String
        public var value: FieldValue

        public init(field: String, value: FieldValue) {
            self.field = field
            self.value = value
        }
    }

    /// The value's key in a report's `fields`.
    public var key: String
    public var kind: Kind
    /// The label, or nil to have `title` derive one from the key.
    public var label: String?
    public var help: String?
    public var isRequired: Bool
    /// The value to use when a new report does not mention the field.
    public var defaultValue: FieldValue?
    /// The lower bound of a number or a date. `maximum` is the upper bound.
    public var minimum: FieldValue?
    public var maximum: FieldValue?
    public var choices: [String]
    /// Whether the choices are only suggestions.
    public var allowsOtherChoices: Bool
    /// The condition under which the field is shown, or nil if it always is.
    public var shownWhen: Condition?
    /// Whether only reviewers, owners and the report's author see the value.
    public var isPrivate: Bool
    /// Whether an app starts the next report with the value of the last.
    public var keepsLastValue: Bool

    public init(
        _ key: String, _ kind: Kind = .text, label: String? = nil, help: String? = nil, isRequired: Bool = false,
        defaultValue: FieldValue? = nil, minimum: FieldValue? = nil, maximum: FieldValue? = nil, choices: [String] = [],
        allowsOtherChoices: Bool = false, shownWhen: Condition? = nil, isPrivate: Bool = false,
        keepsLastValue: Bool = false
    ) {
        self.key = key
        self.kind = kind
        self.label = label
        self.help = help
        self.isRequired = isRequired
        self.defaultValue = defaultValue
        self.minimum = minimum
        self.maximum = maximum
        self.choices = choices
        self.allowsOtherChoices = allowsOtherChoices
        self.shownWhen = shownWhen
        self.isPrivate = isPrivate
        self.keepsLastValue = keepsLastValue
    }

    /// The name to display: the label, or else `Job number` for the key `job_number`.
    public var title: String {
        label ?? key.prefix(1).uppercased() + String(key.dropFirst().map { $0 == "_" ? " " : $0 })
    }
}
