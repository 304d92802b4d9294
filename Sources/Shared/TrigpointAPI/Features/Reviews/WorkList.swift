/// One page of the reports that await a decision, oldest first.
public struct WorkList: Codable, Hashable, Sendable {
    /// The total number of waiting reports.
    public var count: Int
    public var items: [Report]
    /// Pass it as `cursor` for the next page. Nil at the end.
    @Nullable public var nextCursor: String?

    package init(count: Int, items: [Report], nextCursor: String?) {
        self.count = count
        self.items = items
        self.nextCursor = nextCursor
    }

    private enum CodingKeys: String, CodingKey {
        case count, items
        case nextCursor = "next_cursor"
    }
}

/// One decision or note for several reports. Its properties mean the same as in `ReviewDraft`.
public struct BulkReviewDraft: Codable, Hashable, Sendable {
    public var id: Review.ID?
    public var action: Review.Action
    public var text: String?
    public var internalNote: String?
    /// The reports to review, at most `ReportSelection.maxCount`.
    public var reports: [SeenReport]

    public init(
        id: Review.ID? = Review.ID(), action: Review.Action, text: String? = nil, internalNote: String? = nil,
        reports: [SeenReport]
    ) {
        self.id = id
        self.action = action
        self.text = text
        self.internalNote = internalNote
        self.reports = reports
    }

    private enum CodingKeys: String, CodingKey {
        case id, action, text, reports
        case internalNote = "internal_note"
    }
}

public struct SeenReport: Codable, Hashable, Sendable {
    public var id: Report.ID
    public var version: Int?

    public init(id: Report.ID, version: Int? = nil) {
        self.id = id
        self.version = version
    }
}

/// The result of a bulk review. Each report appears once, as either reviewed or skipped.
public struct BulkReviewOutcome: Codable, Hashable, Sendable {
    public var reviewed: [Report.ID] = []
    public var skipped: [UnreviewedReport] = []

    package init() {}
}

public struct UnreviewedReport: Codable, Hashable, Sendable {
    public var id: Report.ID
    /// The error that a request for this report alone would have returned.
    public var problem: Problem

    package init(id: Report.ID, problem: Problem) {
        self.id = id
        self.problem = problem
    }
}
