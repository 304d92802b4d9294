import TrigpointCore

/// A secret link to the approved reports that match a filter, for someone with no account.
public struct ClientGallery: Codable, Hashable, Sendable, Identifiable {
    public typealias ID = Identifier<ClientGallery>
    public typealias LinkState = Keyword<ClientGallery>

    public var id: ID
    public var name: String
    /// The link, for anyone who has it. Only its hash is stored, so it is given just once, when it is made or replaced.
    public var url: String?
    public var linkState: LinkState
    /// A query string of the reports list. A job is named by its id, so that the gallery follows a change of its number.
    public var filter: String
    @Nullable public var job: JobSummary?
    /// For a filter that names no job: the clients whose reports matched it at first. Other clients' jobs stay out.
    public var clients: [String]?
    /// The last day on which the link works, in the project's time zone.
    @Nullable public var expiresOn: CalendarDate?
    public var fields: [String]
    public var showsNotes: Bool
    public var showsMarks: Bool
    public var showsVideos: Bool
    public var allowsDownloads: Bool
    public var stampsDownloads: Bool
    public var createdAt: Timestamp

    package init(
        id: ID, name: String, url: String?, linkState: LinkState, filter: String, job: JobSummary?,
        expiresOn: CalendarDate?, fields: [String], showsNotes: Bool, showsMarks: Bool, showsVideos: Bool,
        allowsDownloads: Bool,
        stampsDownloads: Bool, createdAt: Timestamp
    ) {
        self.id = id
        self.name = name
        self.url = url
        self.linkState = linkState
        self.filter = filter
        self.job = job
        self.expiresOn = expiresOn
        self.fields = fields
        self.showsNotes = showsNotes
        self.showsMarks = showsMarks
        self.showsVideos = showsVideos
        self.allowsDownloads = allowsDownloads
        self.stampsDownloads = stampsDownloads
        self.createdAt = createdAt
    }

    private enum CodingKeys: String, CodingKey {
        case id, name, url, filter, job, fields, clients
        case linkState = "link_state"
        case expiresOn = "expires_on"
        case showsNotes = "shows_notes"
        case showsMarks = "shows_marks"
        case showsVideos = "shows_videos"
        case allowsDownloads = "allows_downloads"
        case stampsDownloads = "stamps_downloads"
        case createdAt = "created_at"
    }
}

extension ClientGallery.LinkState {
    public static let working: Self = "working"
    /// The job has another client, or whoever made the link is no longer a reviewer. A reviewer can resume or replace it.
    public static let paused: Self = "paused"
    /// The gallery came from a project's archive, which holds no links.
    public static let missing: Self = "missing"
}

/// A new gallery.
public struct GalleryDraft: Codable, Hashable, Sendable {
    /// An id chosen by the client, which makes the request safe to retry.
    public var id: ClientGallery.ID?
    /// The gallery's heading.
    public var name: String
    /// A query string of the reports list, such as `field.job_number=2041`. An empty one selects the whole project.
    public var filter: String
    public var expiresOn: CalendarDate?
    /// The keys of the fields whose values the client sees. None unless given, and never a private one.
    public var fields: [String]?
    /// Whether the client sees the reports' descriptions.
    public var showsNotes: Bool?
    public var showsMarks: Bool?
    /// Whether the client can play videos, with their sound and with nothing hidden. Otherwise they see the posters.
    public var showsVideos: Bool?
    public var allowsDownloads: Bool?
    /// Whether downloads carry the time, the position and the job.
    public var stampsDownloads: Bool?

    public init(
        id: ClientGallery.ID? = nil, name: String, filter: String, expiresOn: CalendarDate? = nil,
        fields: [String]? = nil, showsNotes: Bool? = nil, showsMarks: Bool? = nil, showsVideos: Bool? = nil,
        allowsDownloads: Bool? = nil,
        stampsDownloads: Bool? = nil
    ) {
        self.id = id
        self.name = name
        self.filter = filter
        self.expiresOn = expiresOn
        self.fields = fields
        self.showsNotes = showsNotes
        self.showsMarks = showsMarks
        self.showsVideos = showsVideos
        self.allowsDownloads = allowsDownloads
        self.stampsDownloads = stampsDownloads
    }

    private enum CodingKeys: String, CodingKey {
        case id, name, filter, fields
        case expiresOn = "expires_on"
        case showsNotes = "shows_notes"
        case showsMarks = "shows_marks"
        case showsVideos = "shows_videos"
        case allowsDownloads = "allows_downloads"
        case stampsDownloads = "stamps_downloads"
    }
}

/// A change to a gallery, which keeps its filter. Omitted values stay unchanged.
public struct GalleryEdit: Codable, Hashable, Sendable {
    public var name: String?
    public var expiresOn: Change<CalendarDate?>
    public var fields: [String]?
    public var showsNotes: Bool?
    public var showsMarks: Bool?
    /// Whether the client can play videos, with their sound and with nothing hidden. Otherwise they see the posters.
    public var showsVideos: Bool?
    public var allowsDownloads: Bool?
    public var stampsDownloads: Bool?
    /// Makes a new link, and ends the old one.
    public var replacesLink: Bool?
    /// Lets a paused link work again, for as long as the caller is a reviewer.
    public var resumesLink: Bool?

    public init(
        name: String? = nil, expiresOn: Change<CalendarDate?> = .keep, fields: [String]? = nil, showsNotes: Bool? = nil,
        showsMarks: Bool? = nil, showsVideos: Bool? = nil, allowsDownloads: Bool? = nil, stampsDownloads: Bool? = nil,
        replacesLink: Bool? = nil,
        resumesLink: Bool? = nil
    ) {
        self.name = name
        self.expiresOn = expiresOn
        self.fields = fields
        self.showsNotes = showsNotes
        self.showsMarks = showsMarks
        self.showsVideos = showsVideos
        self.allowsDownloads = allowsDownloads
        self.stampsDownloads = stampsDownloads
        self.replacesLink = replacesLink
        self.resumesLink = resumesLink
    }

    private enum CodingKeys: String, CodingKey {
        case name, fields
        case expiresOn = "expires_on"
        case showsNotes = "shows_notes"
        case showsMarks = "shows_marks"
        case showsVideos = "shows_videos"
        case allowsDownloads = "allows_downloads"
        case stampsDownloads = "stamps_downloads"
        case replacesLink = "replaces_link"
        case resumesLink = "resumes_link"
    }
}
