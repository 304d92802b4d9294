/// A report as it is submitted. Submitting the same draft and photos under the same id again changes nothing.
public struct ReportDraft: Codable, Hashable, Sendable {
    /// Choose one, so that the request is safe to repeat.
    public var id: Report.ID?
    public var title: String?
    /// Becomes the title, cut to length, where the project requires one and there is none. It may differ in a repeat.
    public var fallbackTitle: String?
    public var description: String?
    /// A position given here wins over the photos' own, unless `prefersPhotoPosition`.
    public var latitude: Double?
    public var longitude: Double?
    /// `device`, `receiver`, `track`, `exif` or, unless given, `manual`. `exif` holds only if a photo bears it out.
    public var positionSource: Source?
    /// Uses the given position only if no photo has one.
    public var prefersPhotoPosition: Bool?
    /// The report takes no photo's position. The photos' originals and capture records keep theirs.
    public var withoutPosition: Bool?
    /// The content type. The project's first, unless given.
    public var form: String?
    /// The version of the forms that was filled in. With it, a later change of the form cannot refuse the report.
    public var formVersion: Int?
    public var fields: [String: FieldValue]?
    /// The ids or URLs of finished tus uploads, in the order of the photos.
    public var uploads: [String]?
    /// One for each photo, in their order.
    public var captures: [SignedCapture]?
    /// The device's clock as it sends, which shows how wrong that is. It may differ in a repeat.
    public var sentAt: Timestamp?
    /// One that the project does not have is left out. It gives its position to a report that has none.
    public var place: Place.ID?
    public var licence: Licence?
    /// One for each photo, in their order. A look that the project does not allow is left out.
    public var retouches: [Retouch]?
    /// Makes its photos the "after" photos of that report. A reviewer's close it at once, and a crew's when they
    /// answer their task.
    public var after: Report.ID?

    public init(
        id: Report.ID? = nil, title: String? = nil, description: String? = nil, latitude: Double? = nil,
        longitude: Double? = nil, positionSource: Source? = nil, prefersPhotoPosition: Bool? = nil,
        form: String? = nil, formVersion: Int? = nil, fields: [String: FieldValue]? = nil, uploads: [String]? = nil,
        captures: [SignedCapture]? = nil, sentAt: Timestamp? = nil, place: Place.ID? = nil,
        licence: Licence? = nil, retouches: [Retouch]? = nil, withoutPosition: Bool? = nil
    ) {
        self.id = id
        self.title = title
        self.description = description
        self.latitude = latitude
        self.longitude = longitude
        self.positionSource = positionSource
        self.prefersPhotoPosition = prefersPhotoPosition
        self.form = form
        self.formVersion = formVersion
        self.fields = fields
        self.uploads = uploads
        self.captures = captures
        self.sentAt = sentAt
        self.place = place
        self.licence = licence
        self.retouches = retouches
        self.withoutPosition = withoutPosition
    }

    private enum CodingKeys: String, CodingKey {
        case id, title, description, latitude, longitude, form, fields, uploads, captures, place, licence, retouches,
            after
        case fallbackTitle = "fallback_title"
        case formVersion = "form_version"
        case positionSource = "position_source"
        case prefersPhotoPosition = "prefers_photo_position"
        case withoutPosition = "without_position"
        case sentAt = "sent_at"
    }
}

/// What is left out stays as it is. The photos' capture records never change.
public struct ReportEdit: Codable, Hashable, Sendable {
    public var title: String?
    public var description: String?
    /// Pins the report; its position's source becomes `manual`.
    public var latitude: Double?
    public var longitude: Double?
    /// Files it under another content type, whose present form it must then meet in full.
    public var form: String?
    /// Replaces all values but the automatic ones.
    public var fields: [String: FieldValue]?
    /// For reviewers.
    public var status: String?
    /// If given, the edit is refused when the report is no longer at this version.
    public var version: Int?
    /// A place's id, or empty for none.
    public var place: String?
    public var licence: Licence?

    public init(
        title: String? = nil, description: String? = nil, latitude: Double? = nil, longitude: Double? = nil,
        form: String? = nil, fields: [String: FieldValue]? = nil, status: String? = nil, version: Int? = nil,
        place: String? = nil, licence: Licence? = nil
    ) {
        self.title = title
        self.description = description
        self.latitude = latitude
        self.longitude = longitude
        self.form = form
        self.fields = fields
        self.status = status
        self.version = version
        self.place = place
        self.licence = licence
    }
}
