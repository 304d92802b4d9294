/// One juror's verdict on an entry.
public struct Score: Codable, Hashable, Sendable {
    /// From 1 to 10.
    public var score: Int?
    public var isShortlisted: Bool?

    public init(score: Int? = nil, isShortlisted: Bool? = nil) {
        self.score = score
        self.isShortlisted = isShortlisted
    }

    private enum CodingKeys: String, CodingKey {
        case score
        case isShortlisted = "is_shortlisted"
    }
}

/// An entry as a juror sees it: without its author, its votes and the other jurors' scores.
public struct JuryEntry: Codable, Hashable, Sendable {
    public var id: Report.ID
    public var title: String
    public var description: String
    public var photos: [Photo]
    public var own: Score

    package init(id: Report.ID, title: String, description: String, photos: [Photo], own: Score) {
        self.id = id
        self.title = title
        self.description = description
        self.photos = photos
        self.own = own
    }
}

/// Which entries a juror's list has.
public typealias JuryList = Keyword<JuryEntry>

extension JuryList {
    public static let unscored: Self = "unscored"
    public static let all: Self = "all"
    /// Those that any juror has shortlisted.
    public static let shortlist: Self = "shortlist"
}
