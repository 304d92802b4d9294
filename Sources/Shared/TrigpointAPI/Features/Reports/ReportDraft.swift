import TrigpointCore

/// A report as it is submitted. Submitting the same draft and photos under the same id again changes nothing.
public struct ReportDraft: Codable, Hashable, Sendable {
    /// An id chosen by the client, which makes the request safe to retry.
    public var id: Report.ID?
    public var title: String?
    /// The title to use, truncated if necessary, if the project requires one and `title` is missing. It may differ in a
    /// retry.
    public var fallbackTitle: String?
    public var description: String?
    /// A position given here overrides the photos' own, unless `prefersPhotoPosition` is set.
    public var latitude: Double?
    public var longitude: Double?
    /// `device`, `receiver`, `track`, `exif` or the default, `manual`. `exif` is kept only if a photo confirms it.
    public var positionSource: Source?
    /// Uses the given position only if no photo has one.
    public var prefersPhotoPosition: Bool?
    /// Whether the report ignores its photos' positions. The originals and capture records still keep theirs.
    public var withoutPosition: Bool?
    /// The key of the content type's form. Defaults to the project's first form.
    public var form: String?
    /// The version of the forms that was filled in. If it is given, a later change to the form cannot invalidate the
    /// report.
    public var formVersion: Int?
    public var fields: [String: FieldValue]?
    /// The ids or URLs of finished tus uploads, in the order of the photos.
    public var uploads: [String]?
    /// One capture for each photo, in the order of the photos.
    public var captures: [SignedCapture]?
    /// One entry for each photo, in the order of the photos. They may differ in a retry.
    public var sidecars: [SidecarFacts]?
    /// The device's time when it sends, from which the server works out its clock error. It may differ in a retry.
    public var sentAt: Timestamp?
    /// The report's place, which also gives its position if it has none. A place that the project lacks is ignored.
    public var place: Place.ID?
    public var licence: Licence?
    /// One retouch for each photo, in the order of the photos. A colour filter that the project forbids is ignored.
    public var retouches: [Retouch]?
    /// The report that these are the "after" photos of. Photos from a reviewer close that report at once; photos from a
    /// crew close it when the crew answers its task.
    public var after: Report.ID?
    /// The line of the job's checklist that the report is for.
    public var shot: String?
    /// An earlier photo of the same view, with which the first photo makes a before and after.
    public var before: Photo.ID?
    /// One list of marks for each photo, in the order of the photos. They are ignored unless the sender is a member.
    public var marks: [[Mark]]?
    /// The version of the project's terms that the sender has accepted. It may differ in a retry.
    public var terms: Int?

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
        case id, title, description, latitude, longitude, form, fields, uploads, captures, sidecars, place, licence,
            retouches, after, shot, before, marks, terms
        case fallbackTitle = "fallback_title"
        case formVersion = "form_version"
        case positionSource = "position_source"
        case prefersPhotoPosition = "prefers_photo_position"
        case withoutPosition = "without_position"
        case sentAt = "sent_at"
    }
}

/// A change to a report. Omitted values stay unchanged, and the photos' capture records never change.
public struct ReportEdit: Codable, Hashable, Sendable {
    public var title: String?
    public var description: String?
    /// Sets the position by hand; its source becomes `manual`.
    public var latitude: Double?
    public var longitude: Double?
    /// Moves the report to another content type. It must then satisfy that type's current form in full.
    public var form: String?
    /// Replaces all field values except the automatic ones.
    public var fields: [String: FieldValue]?
    /// Only reviewers can change the status.
    public var status: String?
    /// If given, the edit is refused when the report is no longer at this version.
    public var version: Int?
    /// A place's id, or an empty string for none.
    public var place: String?
    public var licence: Licence?
    /// The id of an earlier photo of the same view, or an empty string for none.
    public var before: String?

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
