import Database
import TrigpointAPI
import TrigpointCommon
import TrigpointStore

/// Reads and edits the marks drawn over photos. Marks have their own table, so changing them changes neither a picture
/// file nor the report's version.
package struct Annotator: Sendable {
    let store: Store

    package func annotations(of photo: Photo.ID, in slug: String, as caller: Caller) async throws -> Annotations {
        try await store.read { db in
            let access = try db.projects.find(slug, for: caller, needing: .viewer)
            return try db.annotations.reportAndAnnotations(photo, in: access).annotations
        }
    }

    package func edit(
        _ photo: Photo.ID, in slug: String, _ edit: AnnotationsEdit, as caller: Caller
    ) async throws -> Annotations {
        try await store.write { db, now in
            let access = try db.projects.find(slug, for: caller, needing: .contributor)
            let marks = try edit.marks.validated()
            let (report, current) = try db.annotations.reportAndAnnotations(photo, in: access)
            if !access.grants(.reviewer) {
                _ = try db.reports.findEditable(report.id, in: slug, for: caller)
                guard current.marks.isEmpty || current.editor?.id == access.user?.id else {
                    throw Problem.forbidden(
                        "A reviewer has drawn on this photo, so only a reviewer can change its marks.")
                }
            }
            guard marks != current.marks else { return current }
            guard report.deletedAt == nil else { throw Problem.reportInBin }
            guard edit.version == current.version,
                try db.annotations.replace(current, of: photo, with: marks, in: access, at: now)
            else {
                throw Problem.editConflict("\(current.editor?.name ?? "Someone") changed this photo's marks meanwhile.")
            }
            try db.events.emit(.reportAnnotated, in: access, at: now, report: report.id, details: [photo.description])
            return try db.annotations.reportAndAnnotations(photo, in: access).annotations
        }
    }
}

extension Connection {
    var annotations: AnnotationQueries { AnnotationQueries(db: self) }
}

/// The queries for the marks over photos.
struct AnnotationQueries {
    let db: Connection

    /// Returns the annotations of the reports' photos, or none if the caller has no role in the project.
    func list(ofReports keys: [ReportKey], in access: ProjectAccess) throws -> [Photo.ID: Annotations] {
        guard access.grants(.viewer) else { return [:] }
        var found: [Photo.ID: Annotations] = [:]
        try db.forEachRow(
            """
            SELECT photo_id, version, marks, users.id AS editor_id, \(access.pending.shownUserName) AS editor_name, updated_at
            FROM photos JOIN annotations ON photo_id = photos.id LEFT JOIN users ON users.id = editor_id
            WHERE report_key IN \(list: keys)
            """
        ) { row in
            let photo: Photo.ID = try row["photo_id"]
            found[photo] = try Annotations(
                version: row["version"], marks: row.json("marks"), editor: row.person("editor_id", "editor_name"),
                updatedAt: row["updated_at"])
        }
        return found
    }

    fileprivate func reportAndAnnotations(
        _ photo: Photo.ID, in access: ProjectAccess
    ) throws -> (report: Report, annotations: Annotations) {
        let id: Report.ID? = try db.value(
            """
            SELECT reports.id FROM photos JOIN reports ON reports.key = report_key
            WHERE photos.id = \(photo) AND \(access.readableReports)
            """)
        guard let id else { throw Problem.noSuchPhoto }
        let report = try db.reports.find(id, in: access)
        return (report, report.photos.first { $0.id == photo }?.annotations ?? Annotations())
    }

    /// Replaces a photo's marks. Returns false if someone else has changed them since `current` was read.
    func replace(
        _ current: Annotations, of photo: Photo.ID, with marks: [Mark], in access: ProjectAccess, at now: Timestamp
    ) throws -> Bool {
        try db.run(
            """
            INSERT INTO annotations (photo_id, version, marks, editor_id, updated_at)
            VALUES (\(photo), \(current.version + 1), \(json: marks), \(access.user?.id), \(now))
            ON CONFLICT (photo_id) DO UPDATE SET version = excluded.version, marks = excluded.marks,
                editor_id = excluded.editor_id, updated_at = excluded.updated_at
            WHERE annotations.version = \(current.version)
            """) == 1
    }
}
