import Imaging
import TrigpointAPI
import TrigpointCommon

/// A report as it is shown to people outside the project. It never includes private fields, whoever sends it.
package struct ReportSummary: Sendable {
    package let report: Report
    package let facts: [Fact]

    package var note: String { report.properties.description }

    fileprivate init(_ report: Report, form: ReportForm, in access: ProjectAccess) {
        let unlisted = report.fields.keys.filter { form[$0] == nil }.sorted().map { FormField($0) }
        let values = (form.fields + unlisted).filter { !access.isPrivate(field: $0.key) }
            .map { Fact($0.shownTitle, report.fields[$0.key]?.description) }
        let context = [
            Fact(taken: report.takenLocal, offset: report.utcOffset, source: report.utcOffsetSource),
            Fact(localized("Received"), report.createdAt.readable(in: access.project), source: access.project.timeZone),
            Fact(localized("Position"), report.position?.readable, source: report.positionSource?.readable),
            Fact(localized("Town"), report.town?.readable),
        ]
        (self.report, facts) = (report, (values + context).compactMap(\.self))
    }

    var plainText: String {
        let lines = facts.map { "\($0.label): \($0.value)" + ($0.source.map { " (\($0))" } ?? "") }
        let names = report.photos.map(\.attachmentName).joined(separator: ", ")
        let files = localized("Photos: \(names)")
        return ([report.headline, note].compactMap(\.nonEmpty) + lines + [files]).joined(separator: "\n")
    }
}

extension [ReportSummary] {
    package var photos: [Photo] { flatMap(\.report.photos) }
    package var byteCount: Int { photos.reduce(0) { $0 + ($1.byteCount ?? 0) } }
    package var plainText: String { map(\.plainText).joined(separator: "\n\n") }
}

extension ShareQueries {
    /// Returns summaries in the order given, without reports that are missing or in the bin. Photos get unique names.
    ///
    /// - Parameter asCopies: Describes the JPEGs that `PhotoCopier` makes, and not the originals.
    func summaries(of ids: [Report.ID], in access: ProjectAccess, asCopies: Bool = false) throws -> [ReportSummary] {
        let found = try db.reports.all(where: access.listedReports(among: ids), in: access)
        var names = AttachmentNames()
        return try ids.compactMap { id in
            guard var report = found.first(where: { $0.id == id }) else { return nil }
            if access.isPrivate(field: SiteJob.field) { report.properties.job = nil }
            for (index, var photo) in report.photos.enumerated() {
                if asCopies { (photo.mediaType, photo.byteCount) = (PictureFormat.jpeg.mediaType, nil) }
                photo.fileName = names.makeUniqueName(for: photo)
                report.properties.photos[index] = photo
            }
            return ReportSummary(report, form: try db.forms.form(describing: report, in: access), in: access)
        }
    }
}

extension Photo {
    package var attachmentName: String { fileName ?? id.description }
}
