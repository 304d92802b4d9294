import Database
import TrigpointAPI

/// What is drawn on a copy of a photo.
package struct CopyStyle: Hashable, Sendable {
    package var hasStamp = false
    package var hasMarks = false
}

extension CopyStyle {
    /// Returns nil if neither is asked for.
    package init?(stamp: Bool?, marks: Bool?) {
        guard stamp == true || marks == true else { return nil }
        self.init(hasStamp: stamp == true, hasMarks: marks == true)
    }
}

/// A copy of a photo that is about to be made: its public preview, with what is to be drawn on it.
package struct PhotoCopy: Sendable {
    /// Without an extension.
    package let name: String
    let permit: Pictures.Permit
    let marks: [Mark]
    /// The lines of the stamp, if it has one.
    let stamp: [String]

    /// - Parameter report: The report as the copy's reader may know it.
    package init(of photo: Photo, in report: Report, style: CopyStyle, access: ProjectAccess, _ db: Connection) throws {
        permit = try db.photos.permit(
            for: photo.id, size: .preview, among: access.readableReports, in: access.project, plainWhere: "FALSE")
        marks = style.hasMarks ? photo.marksOnPublicCopy : []
        let taken = photo.capture?.takenLocal?.readable(source: photo.capture?.utcOffsetSource)
        let time = taken ?? report.readableTime(in: access.project)
        // A position that someone has set or corrected by hand must not pass for the camera's.
        let position = report.position.map { position in
            report.positionSource == .manual
                ? "\(position.readable) (\(Source.manual.readable))" : (photo.capture?.position ?? position).readable
        }
        let job = access.isPrivate(field: SiteJob.field) ? nil : report.job?.label
        stamp =
            style.hasStamp
            ? [job, [time, position].compactMap(\.self).joined(separator: " · ")].compactMap(\.self) : []
        name = "\(report.localTime(in: access.project).date) \(photo.id.description.suffix(8))"
    }
}
