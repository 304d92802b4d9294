/// The result of one automatic check of a photo or a path. It only informs the reviewer, and decides nothing.
public struct Finding: Codable, Hashable, Sendable {
    public enum Outcomes {}
    public typealias Check = Keyword<Finding>
    public typealias Outcome = Keyword<Outcomes>

    public var check: Check
    public var outcome: Outcome
    /// The result in a few words.
    public var summary: String
    public var reason: String
    /// Another report that `reason` refers to.
    @Nullable public var reportID: Report.ID?

    package init(check: Check, outcome: Outcome, summary: String, reason: String) {
        self.check = check
        self.outcome = outcome
        self.summary = summary
        self.reason = reason
    }

    private enum CodingKeys: String, CodingKey {
        case check, outcome, summary, reason
        case reportID = "report_id"
    }
}

public struct PhotoFindings: Codable, Hashable, Sendable {
    public var photoID: Photo.ID
    public var findings: [Finding]

    package init(photoID: Photo.ID, findings: [Finding]) {
        self.photoID = photoID
        self.findings = findings
    }

    private enum CodingKeys: String, CodingKey {
        case findings
        case photoID = "photo_id"
    }
}

extension Finding.Check {
    public static let signature: Self = "signature"
    public static let origin: Self = "origin"
    public static let place: Self = "place"
    public static let direction: Self = "direction"
    public static let dates: Self = "dates"
    public static let clocks: Self = "clocks"
    public static let travel: Self = "travel"
    public static let duplicate: Self = "duplicate"
    public static let overlap: Self = "overlap"
    public static let speed: Self = "speed"
    public static let gaps: Self = "gaps"

    package static let all = [
        signature, origin, place, direction, dates, clocks, travel, duplicate, overlap, speed, gaps,
    ]
}

extension Finding.Outcome {
    public static let good: Self = "good"
    public static let doubtful: Self = "doubtful"
    public static let bad: Self = "bad"
    /// The photo lacks the data that the check needs.
    public static let unknown: Self = "unknown"
}
