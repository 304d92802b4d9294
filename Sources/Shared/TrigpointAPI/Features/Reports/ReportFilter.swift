/// Which of a project's reports to list or to map. What is nil does not narrow the choice.
public struct ReportFilter: Hashable, Sendable {
    public var bbox: BoundingBox?
    public var search: String?
    /// A user name.
    public var author: String?
    /// The local date on which a report was taken or, if its photos do not tell, received.
    public var from: CalendarDate?
    public var to: CalendarDate?
    /// When a report was received. Both ends belong to the range.
    public var createdFrom: Timestamp?
    public var createdTo: Timestamp?
    public var located: Bool?
    public var status: String?
    /// By what the status means.
    public var isOpen: Bool?
    /// The key of a content type's form.
    public var form: String?
    /// The task that they were sent for.
    public var task: FieldTask.ID?
    /// By the fields' keys: `filter.fields["job_number"] = FieldFilter(value: "J-4711")`.
    public var fields: [String: FieldFilter] = [:]

    public init(
        bbox: BoundingBox? = nil, search: String? = nil, author: String? = nil, from: CalendarDate? = nil,
        to: CalendarDate? = nil, located: Bool? = nil
    ) {
        self.bbox = bbox
        self.search = search
        self.author = author
        self.from = from
        self.to = to
        self.located = located
    }

    public var arguments: [Argument] {
        [
            Argument(.bbox, bbox), Argument(.search, search), Argument(.author, author), Argument(.from, from),
            Argument(.to, to), Argument(.located, located), Argument(.status, status), Argument(.contentType, form),
            Argument(.task, task), Argument(.open, isOpen), Argument(.createdFrom, createdFrom),
            Argument(.createdTo, createdTo),
        ]
            + fields.sorted { $0.key < $1.key }.flatMap { key, field in
                [
                    Argument(.field(key), field.value), Argument(.minimum(ofField: key), field.minimum),
                    Argument(.maximum(ofField: key), field.maximum),
                ]
            }
    }
}

/// What one field must hold, written as people type it: `12,5` is a number, and `31.12.2026` a date.
public struct FieldFilter: Hashable, Sendable {
    /// The whole value, or one of a list's, in any case and with or without accents.
    public var value: String?
    /// With `maximum`, the range of a number or a date. Both ends belong to it.
    public var minimum: String?
    public var maximum: String?

    public init(value: String? = nil, minimum: String? = nil, maximum: String? = nil) {
        self.value = value
        self.minimum = minimum
        self.maximum = maximum
    }
}
