import TrigpointCore

/// The conditions for listing or mapping a project's reports. A nil value matches every report.
public struct ReportFilter: Hashable, Sendable {
    public var bbox: BoundingBox?
    public var search: String?
    /// A user name.
    public var author: String?
    /// The range of local dates on which a report was taken or, if its photos have no time, received.
    public var from: CalendarDate?
    public var to: CalendarDate?
    /// The range of times at which a report was received. Both ends are inclusive.
    public var createdFrom: Timestamp?
    public var createdTo: Timestamp?
    public var located: Bool?
    public var status: String?
    /// Whether the status means open or scheduled.
    public var isOpen: Bool?
    /// The key of a content type's form.
    public var form: String?
    /// The task that the reports were sent for.
    public var task: FieldTask.ID?
    public var job: SiteJob.ID?
    /// The whole name of a job's client. Case and accents are ignored.
    public var client: String?
    public var ward: String?
    public var crew: Crew.ID?
    public var reference: Int?
    public var awaitsRelease: Bool?
    /// Whether moderation keeps the report from the public.
    public var isHidden: Bool?
    /// Matches the open reports that are overdue at this time.
    public var dueBefore: Timestamp?
    /// The conditions on fields, by key: `filter.fields["job_number"] = FieldFilter(value: "J-4711")`.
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
            Argument(.createdTo, createdTo), Argument(.siteJob, job), Argument(.ward, ward), Argument(.sentTo, crew),
            Argument(.reference, reference), Argument(.awaitsRelease, awaitsRelease), Argument(.hidden, isHidden),
            Argument(.dueBefore, dueBefore), Argument(.client, client),
        ]
            + fields.sorted { $0.key < $1.key }.flatMap { key, field in
                [
                    Argument(.field(key), field.value), Argument(.minimum(ofField: key), field.minimum),
                    Argument(.maximum(ofField: key), field.maximum),
                ]
            }
    }
}

/// A condition on one field. Values are written as people type them: `12,5` is a number, and `31.12.2026` a date.
public struct FieldFilter: Hashable, Sendable {
    /// Matches the whole value, or one item of a list. Case and accents are ignored.
    public var value: String?
    /// With `maximum`, the range of a number or a date. Both ends are inclusive.
    public var minimum: String?
    public var maximum: String?

    public init(value: String? = nil, minimum: String? = nil, maximum: String? = nil) {
        self.value = value
        self.minimum = minimum
        self.maximum = maximum
    }
}
