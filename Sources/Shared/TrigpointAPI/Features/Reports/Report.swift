/// One act of reporting, as a GeoJSON Feature. Its geometry is nil while it has no position.
public typealias Report = Feature<ReportProperties>

public struct ReportProperties: Codable, Hashable, Sendable {
    public var title: String
    public var description: String
    public var status: String
    /// With `formVersion`, the form under which it was made.
    public var form: String
    public var formVersion: Int
    /// Private ones only for reviewers, owners and the author.
    public var fields: [String: FieldValue]
    public var photos: [Photo]
    /// For members.
    @Nullable public var voiceNote: VoiceNote?
    /// For reviewers, owners and the author.
    @Nullable public var review: Review?
    /// For reviewers, owners and the author.
    @Nullable public var task: TaskSummary?
    @Nullable public var author: Person?
    @Nullable public var positionSource: Source?
    @Nullable public var town: NearestTown?
    /// What the clock showed, for the first photo that tells.
    @Nullable public var takenLocal: LocalTime?
    @Nullable public var utcOffset: UTCOffset?
    @Nullable public var utcOffsetSource: OffsetSource?
    /// When the server received the report or, for an imported one, the time in its file.
    public var createdAt: Timestamp
    public var updatedAt: Timestamp
    /// Set while the report is in the bin.
    @Nullable public var deletedAt: Timestamp?
    /// Counts edits. See `ReportEdit.version`.
    public var version: Int
    public var place: PlaceSummary?
    /// Nil where the author has chosen none, and so keeps all rights.
    public var licence: Licence?
    /// In projects with a feed, votes or comments.
    public var reactions: Reactions?
    /// Why only its author and reviewers see it.
    public var withheld: Withholding?
    /// True while strangers get only its outline. See `ProjectFeature.holdForRelease`.
    public var awaitsRelease: Bool?
    /// True for an author who can no longer change or delete it. See `ProjectFeature.keepsRecords`.
    public var locked: Bool?
    /// In a feed: from the reader to the position that the public is told.
    @Nullable public var distanceM: Double?
    /// In a feed: the newest other posts at its place.
    public var album: [AlbumEntry]?
    /// Set while its status means cleaned, if the time is known.
    public var cleanedAt: Timestamp?
    /// What the place looked like after it was cleaned.
    public var afterPhotos: [Photo]?
    /// Set when this is no report of its own, but holds the "after" photos of that one.
    public var after: Report.ID?
    /// The report that it was merged into.
    public var duplicateOf: Report.ID?
    /// How many other people have said that it is still there, or have reported it too. Left out for none.
    public var sightings: Int?
    public var lastSeenAt: Timestamp?

    package init(
        title: String, description: String, status: String, form: String, formVersion: Int,
        fields: [String: FieldValue], photos: [Photo],
        author: Person?, positionSource: Source?, town: NearestTown?, takenLocal: LocalTime?, utcOffset: UTCOffset?,
        utcOffsetSource: OffsetSource?, createdAt: Timestamp, updatedAt: Timestamp, deletedAt: Timestamp?, version: Int
    ) {
        self.title = title
        self.description = description
        self.status = status
        self.form = form
        self.formVersion = formVersion
        self.fields = fields
        self.photos = photos
        self.author = author
        self.positionSource = positionSource
        self.town = town
        self.takenLocal = takenLocal
        self.utcOffset = utcOffset
        self.utcOffsetSource = utcOffsetSource
        self.createdAt = createdAt
        self.updatedAt = updatedAt
        self.deletedAt = deletedAt
        self.version = version
    }

    private enum CodingKeys: String, CodingKey {
        case title, description, status, form, fields, photos, review, task, author, town, version, place, licence,
            reactions, withheld, album, after, sightings, locked
        case awaitsRelease = "awaits_release"
        case cleanedAt = "cleaned_at"
        case afterPhotos = "after_photos"
        case duplicateOf = "duplicate_of"
        case lastSeenAt = "last_seen_at"
        case formVersion = "form_version"
        case voiceNote = "voice_note"
        case distanceM = "distance_m"
        case positionSource = "position_source"
        case takenLocal = "taken_local"
        case utcOffset = "utc_offset"
        case utcOffsetSource = "utc_offset_source"
        case createdAt = "created_at"
        case updatedAt = "updated_at"
        case deletedAt = "deleted_at"
    }
}

public struct NearestTown: Codable, Hashable, Sendable {
    public var name: String
    /// An ISO 3166 code of two letters.
    public var country: String
    public var distanceM: Int

    package init(name: String, country: String, distanceM: Int) {
        self.name = name
        self.country = country
        self.distanceM = distanceM
    }

    private enum CodingKeys: String, CodingKey {
        case name, country
        case distanceM = "distance_m"
    }
}
