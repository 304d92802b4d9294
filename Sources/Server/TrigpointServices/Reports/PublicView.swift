import Database
import TrigpointAPI

/// Builds the view of someone else's report that people with no role in the project get, through any route.
///
/// It copies only the properties that are named here, so a new property is private by default. Searches, filters and
/// lists of people apply the same rule through `ProjectAccess.isShownInFull`.
struct PublicView {
    /// Goes in the URLs of blurred pictures, so that a picture's URL changes when its report is released.
    private static let blurredCopy = "blurred"

    let access: ProjectAccess

    func report(_ whole: Report) -> Report {
        var shown = outline(of: whole.properties)
        shown.photos = whole.photos.map { photo($0, isReleased: whole.awaitsRelease != true) }
        if whole.awaitsRelease == true {
            shown.fields = access.publicFields.listedChoices(among: whole.fields)

        } else {
            (shown.title, shown.description) = (whole.title, whole.properties.description)
            shown.fields = access.publicFields.publicValues(among: whole.fields)

            (shown.author, shown.place, shown.licence) = (whole.author, whole.place, whole.licence)
            shown.positionSource = whole.positionSource
        }
        return Report(id: whole.id, position: whole.position.map(access.project.published), properties: shown)
    }

    func photo(_ whole: Photo, isReleased: Bool) -> Photo {
        whole.hiding.showsPhoto(ofReleasedReport: isReleased) ? whole.published : blurred(whole.published)
    }

    /// Returns the photo with URLs for its blurred pictures. These only keep cache entries apart: `Pictures` decides
    /// who gets which picture.
    private func blurred(_ photo: Photo) -> Photo {
        func url(_ picture: Endpoint<NoBody, PictureBytes>) -> String {
            access.url(of: photo.id, picture, copy: Self.blurredCopy)
        }
        var blurred = Photo(
            id: photo.id, width: photo.width, height: photo.height, thumbnailURL: url(API.thumbnail),
            previewURL: url(API.preview))
        blurred.cardURL = url(API.card)
        return blurred
    }

    /// Returns what is public even before release: the dates, and what the project has done about the report.
    private func outline(of whole: ReportProperties) -> ReportProperties {
        var outline = ReportProperties(
            title: "", description: "", status: whole.status, form: whole.form, formVersion: whole.formVersion,
            fields: [:], photos: [], author: nil, positionSource: nil, town: whole.town, takenLocal: whole.takenLocal,
            utcOffset: whole.utcOffset, utcOffsetSource: whole.utcOffsetSource, createdAt: whole.createdAt,
            updatedAt: whole.updatedAt, deletedAt: whole.deletedAt, version: whole.version)
        (outline.awaitsRelease, outline.reactions) = (whole.awaitsRelease, whole.reactions)
        (outline.cleanedAt, outline.afterPhotos) = (whole.cleanedAt, whole.afterPhotos)
        (outline.sightings, outline.lastSeenAt) = (whole.sightings, whole.lastSeenAt)
        (outline.duplicateOf, outline.isUndated) = (whole.duplicateOf, whole.isUndated)
        (outline.reference, outline.address, outline.ward) = (whole.reference, whole.address, whole.ward)
        return outline
    }
}

extension ProjectAccess {
    /// Returns the part of a stored report that the user may see.
    func view(of report: Report) -> Report {
        guard !seesPrivateParts(of: report) else { return report }
        guard grants(.viewer) else { return PublicView(access: self).report(report) }
        var shown = report
        shown.properties.fields = publicFields.publicValues(among: report.fields)
        if isPrivate(field: SiteJob.field) { (shown.properties.job, shown.properties.jobDistanceM) = (nil, nil) }
        return shown
    }

    /// A condition for the reports whose content the user sees, and not only what is public before release.
    package var isShownInFull: ReportCondition { grants(.viewer) ? .always : .any([.flag(.released), managedReports]) }
}
