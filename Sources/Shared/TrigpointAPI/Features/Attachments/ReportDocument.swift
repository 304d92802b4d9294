/// A PDF of a report or a job, stored as it was sent.
public struct ReportDocument: Codable, Hashable, Sendable, Identifiable {
    public typealias ID = Identifier<ReportDocument>

    public static let maxBytes = 100_000_000
    /// The most that one report or job can have.
    public static let maxCount = 50

    public var id: ID
    public var name: String
    public var pageCount: Int
    public var byteCount: Int
    public var sha256: String
    /// The URL that downloads the PDF.
    public var url: String
    public var thumbnailURL: String
    /// Add a slash and a page's number, from 1, to get that page as a JPEG.
    public var pagesURL: String
    public var createdAt: Timestamp

    package init(
        id: ID, name: String, pageCount: Int, byteCount: Int, sha256: String, url: String, thumbnailURL: String,
        pagesURL: String, createdAt: Timestamp
    ) {
        self.id = id
        self.name = name
        self.pageCount = pageCount
        self.byteCount = byteCount
        self.sha256 = sha256
        self.url = url
        self.thumbnailURL = thumbnailURL
        self.pagesURL = pagesURL
        self.createdAt = createdAt
    }

    private enum CodingKeys: String, CodingKey {
        case id, name, sha256, url
        case pageCount = "page_count"
        case byteCount = "byte_count"
        case thumbnailURL = "thumbnail_url"
        case pagesURL = "pages_url"
        case createdAt = "created_at"
    }
}
