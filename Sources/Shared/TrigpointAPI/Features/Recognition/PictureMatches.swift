public struct PictureMatch: Codable, Hashable, Sendable {
    public var report: Report
    /// The report's photo that fits best.
    public var photo: Photo.ID
    /// Higher is better. It compares only within one answer.
    public var score: Double

    package init(report: Report, photo: Photo.ID, score: Double) {
        self.report = report
        self.photo = photo
        self.score = score
    }
}

public struct PictureMatches: Codable, Hashable, Sendable {
    /// The best first.
    public var matches: [PictureMatch]
    /// False while some of the project's photos have yet to be looked at.
    public var isComplete: Bool

    package init(matches: [PictureMatch], isComplete: Bool) {
        self.matches = matches
        self.isComplete = isComplete
    }

    private enum CodingKeys: String, CodingKey {
        case matches
        case isComplete = "is_complete"
    }
}
