/// The edits that make a photo's public copy. Regions refer to the upright photo, before `quarterTurns` is applied.
public struct Retouch: Codable, Hashable, Sendable {
    /// Up to 200 regions to black out.
    public var blackouts: [Region]?
    public var crop: Region?
    /// The number of clockwise quarter turns, from 0 to 3.
    public var quarterTurns: Int?
    /// The colour filter: `sepia`, `mono`, `noir`, `tonal`, `fade`, `process` or `transfer`.
    public var look: String?

    public init(blackouts: [Region]? = nil, crop: Region? = nil, quarterTurns: Int? = nil, look: String? = nil) {
        self.blackouts = blackouts
        self.crop = crop
        self.quarterTurns = quarterTurns
        self.look = look
    }

    private enum CodingKeys: String, CodingKey {
        case blackouts, crop, look
        case quarterTurns = "quarter_turns"
    }
}

/// A rectangle, in fractions of a picture's width and height, from its top left.
public struct Region: Codable, Hashable, Sendable {
    public var x: Double
    public var y: Double
    public var width: Double
    public var height: Double

    public init(x: Double, y: Double, width: Double, height: Double) {
        self.x = x
        self.y = y
        self.width = width
        self.height = height
    }
}

public struct PublicCopy: Codable, Hashable, Sendable {
    public var retouch: Retouch
    public var width: Int
    public var height: Int
    public var thumbnailURL: String
    public var previewURL: String

    package init(retouch: Retouch, width: Int, height: Int, thumbnailURL: String, previewURL: String) {
        self.retouch = retouch
        self.width = width
        self.height = height
        self.thumbnailURL = thumbnailURL
        self.previewURL = previewURL
    }

    private enum CodingKeys: String, CodingKey {
        case retouch, width, height
        case thumbnailURL = "thumbnail_url"
        case previewURL = "preview_url"
    }
}
