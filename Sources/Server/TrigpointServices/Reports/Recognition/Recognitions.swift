import Database
import TrigpointAPI
import TrigpointCommon
import TrigpointStore

/// Shows members what the models have made of a report, and admins whether the models work.
package struct Recognitions: Sendable {
    package struct Status: Sendable {
        package struct Part: Sendable {
            package let isInstalled: Bool
            package let fault: String?
            /// The number of photos that wait for it, if it is installed.
            package let waiting: Int
        }

        package let detection, search: Part
        /// Why the latest photos that are being tried again have failed.
        package let failures: [String]
    }

    let store: Store
    let models: Models
    let towns: Gazetteer

    package func recognised(in id: Report.ID, in slug: String, as caller: Caller) async throws -> Recognised {
        try await store.read { db in
            let access = try db.projects.find(slug, for: caller, needing: .viewer)
            let report = try db.reports.record(id, in: access)
            var suggested: [String: String] = [:]
            let photos = try db.rows(
                """
                SELECT photos.id, photo_writing.text, suggestions FROM photos
                LEFT JOIN photo_writing ON photo_writing.photo_id = photos.id
                LEFT JOIN picture_vectors ON picture_vectors.photo_id = photos.id
                WHERE photos.report_key = \(report.key) ORDER BY ordinal
                """
            ) { row in
                let isSearchable = try row["suggestions", as: String?.self] != nil
                if isSearchable {
                    try suggested.merge(row.json("suggestions", as: [String: String].self)) { first, _ in first }
                }
                return try RecognisedPhoto(
                    id: row["id"],
                    writing: row["text", as: String?.self]?.split(separator: "\n").map(String.init) ?? [],
                    isSearchable: isSearchable)
            }
            guard access.seesPrivateParts(of: report), report.kind == .report else {
                return Recognised(photos: photos, suggestions: [:])
            }
            let form = try db.forms.form(describing: report, in: access)
            return Recognised(
                photos: photos,
                suggestions: suggested.filter {
                    form[$0]?.choices.contains($1) == true && report.fields[$0] != .text($1)
                })
        }
    }

    /// Gives a field the value that was suggested, as an edit by the caller.
    package func confirm(
        _ value: String, forField key: String, of seen: BulkEdit.ReportVersion, in slug: String, as caller: Caller
    ) async throws {
        try await store.write { db, now in
            let (access, report) = try db.reports.findEditable(seen.id, in: slug, for: caller)
            let fields = report.fields.merging([key: .text(value)]) { $1 }
            try db.reports.apply(
                ReportEdit(fields: fields, version: seen.version), to: report, in: access, towns: towns, at: now)
        }
    }

    package func status(as caller: Caller) async throws -> Status {
        try caller.requireAdmin()
        return try await store.read { db in
            func part(_ step: RecognitionStep) throws -> Status.Part {
                let queued: SQL = "SELECT COUNT(*) FROM photos_to_recognise WHERE step <= \(step.rawValue)"
                let waiting: Int? = models.has(step.models) ? try db.value(queued) : nil
                return Status.Part(
                    isInstalled: models.has(step.models), fault: models.fault(of: step.models), waiting: waiting ?? 0)
            }
            return try Status(
                detection: part(.detect), search: part(.describe),
                failures: db.values(
                    "SELECT last_error FROM photos_to_recognise WHERE last_error IS NOT NULL ORDER BY key DESC LIMIT 20"
                ))
        }
    }
}
