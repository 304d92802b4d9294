/// How a contest is to be decided.
public struct ResultDraft: Codable, Hashable, Sendable {
    public var basis: ResultBasis
    /// How many places win, from 1 to 20. The default is 3.
    public var winningPlaces: Int?
    public var message: String?
    /// A preview's fingerprint. If it is given and the ranking has changed since, nothing is published.
    public var fingerprint: String?

    public init(basis: ResultBasis, winningPlaces: Int? = nil, message: String? = nil, fingerprint: String? = nil) {
        self.basis = basis
        self.winningPlaces = winningPlaces
        self.message = message
        self.fingerprint = fingerprint
    }

    private enum CodingKeys: String, CodingKey {
        case basis, message, fingerprint
        case winningPlaces = "winning_places"
    }
}

public typealias ResultBasis = Keyword<ResultDraft>

extension ResultBasis {
    /// The jurors' mean score, among the shortlist if there is one.
    public static let jury: Self = "jury"
    /// The jurors' mean score, whatever is on the shortlist.
    public static let scores: Self = "scores"
    /// Votes up less votes down.
    public static let votes: Self = "votes"
}

public struct ContestResult: Codable, Hashable, Sendable {
    public var basis: ResultBasis
    public var message: String
    /// Nil in a preview.
    @Nullable public var publishedAt: Timestamp?
    public var fingerprint: String
    /// Best first.
    public var entries: [PlacedEntry]
    /// In a preview, what may make the ranking unfair. With any, publishing needs the preview's fingerprint.
    public var warnings: [String]

    package init(
        basis: ResultBasis, message: String, publishedAt: Timestamp?, fingerprint: String, entries: [PlacedEntry],
        warnings: [String]
    ) {
        self.basis = basis
        self.message = message
        self.publishedAt = publishedAt
        self.fingerprint = fingerprint
        self.entries = entries
        self.warnings = warnings
    }

    private enum CodingKeys: String, CodingKey {
        case basis, message, fingerprint, entries, warnings
        case publishedAt = "published_at"
    }
}

public struct PlacedEntry: Codable, Hashable, Sendable {
    /// Entries that tie share a place, and the next places are skipped: 1, 1, 3.
    public var place: Int
    public var isTied: Bool
    public var isWinner: Bool
    public var netVotes: Int
    @Nullable public var meanScore: Double?
    /// Nil if the entry has been withdrawn: deleted, erased or removed.
    @Nullable public var report: Report?
    /// Only a winner's is given.
    @Nullable public var realName: String?

    package init(
        place: Int, isTied: Bool, isWinner: Bool, netVotes: Int, meanScore: Double?, report: Report?, realName: String?
    ) {
        self.place = place
        self.isTied = isTied
        self.isWinner = isWinner
        self.netVotes = netVotes
        self.meanScore = meanScore
        self.report = report
        self.realName = realName
    }

    private enum CodingKeys: String, CodingKey {
        case place, report
        case isTied = "is_tied"
        case isWinner = "is_winner"
        case netVotes = "net_votes"
        case meanScore = "mean_score"
        case realName = "real_name"
    }
}
