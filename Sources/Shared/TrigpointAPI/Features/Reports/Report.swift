import TrigpointCore

/// A report, as a GeoJSON Feature. Its geometry is nil if it has no position.
public typealias Report = Feature<ReportProperties>

public struct ReportProperties: Codable, Hashable, Sendable {
    public var title: String
    public var description: String
    public var status: String
    /// The key of the form that was filled in. `formVersion` is its version.
    public var form: String
    public var formVersion: Int
    /// The field values. Only reviewers, owners and the author get the private ones.
    public var fields: [String: FieldValue]
    public var photos: [Photo]
    /// Only members get this.
    @Nullable public var voiceNote: VoiceNote?
    /// Only members get these. Omitted if there are none.
    public var documents: [ReportDocument]?
    /// Only reviewers, owners and the author get this.
    @Nullable public var review: Review?
    /// Only reviewers, owners and the author get this.
    @Nullable public var task: TaskSummary?
    @Nullable public var author: Person?
    @Nullable public var positionSource: Source?
    @Nullable public var town: NearestTown?
    /// The local time of the first photo that records one.
    @Nullable public var takenLocal: LocalTime?
    @Nullable public var utcOffset: UTCOffset?
    @Nullable public var utcOffsetSource: OffsetSource?
    /// When the server received the report or, for an imported one, the time in its file.
    public var createdAt: Timestamp
    /// True if it was imported with no date. `createdAt` is then the time of the import.
    public var isUndated: Bool?
    public var updatedAt: Timestamp
    /// Set while the report is in the bin.
    @Nullable public var deletedAt: Timestamp?
    /// Increases with each edit. See `ReportEdit.version`.
    public var version: Int
    public var place: PlaceSummary?
    /// The job that it is filed under. Only members get this, `shot` and `before`.
    public var job: JobSummary?
    /// How far the report's position is from that job's position or outline.
    public var jobDistanceM: Int?
    /// The line of the job's checklist that it was sent for.
    public var shot: String?
    /// An earlier photo of the same view, with which its first photo makes a before and after.
    public var before: Photo.ID?
    /// The licence that the author chose. Nil means that all rights are reserved.
    public var licence: Licence?
    /// Set in projects that have a feed, votes or comments.
    public var reactions: Reactions?
    /// Why the report is hidden from everyone but its author and reviewers. Nil if it is not hidden.
    public var withheld: Withholding?
    /// True while the public sees only a summary of the report. See `ProjectFeature.holdForRelease`.
    public var awaitsRelease: Bool?
    /// True if the caller is the author and can no longer change or delete it. See `ProjectFeature.keepsRecords`.
    public var locked: Bool?
    /// In a feed: the distance in metres from the reader to the report's public position, which may be rounded.
    @Nullable public var distanceM: Double?
    /// In a feed: the newest other posts at its place.
    public var album: [AlbumEntry]?
    /// When the place was cleaned. Set while the status means `cleaned`, if the time is known.
    public var cleanedAt: Timestamp?
    /// What the place looked like after it was cleaned.
    public var afterPhotos: [Photo]?
    /// Set if this report only holds the "after" photos of another one. It is that report's id.
    public var after: Report.ID?
    /// The report that this one was merged into.
    public var duplicateOf: Report.ID?
    /// How many other people have confirmed that the problem is still there, or have reported it too. Omitted if none.
    public var sightings: Int?
    public var lastSeenAt: Timestamp?
    /// A short number to quote. Reports that are sent to a project with clean-ups or anonymous reports get one.
    public var reference: Int?
    /// The street address of the public position, if the server has a geocoder.
    public var address: String?
    /// The name of the smallest area that the report lies in, in a project with clean-ups.
    public var ward: String?
    /// The crew that it has been sent to. Only members get this and `dueAt`.
    public var crew: CrewSummary?
    /// When an open report becomes overdue.
    public var dueAt: Timestamp?
    /// Why a reviewer removed it. Only reviewers and the author get this.
    public var removalReason: String?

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
            reactions, withheld, album, after, sightings, locked, job, shot, before, reference, address, ward, crew,
            documents
        case dueAt = "due_at"
        case removalReason = "removal_reason"
        case awaitsRelease = "awaits_release"
        case cleanedAt = "cleaned_at"
        case jobDistanceM = "job_distance_m"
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
        case isUndated = "is_undated"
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
