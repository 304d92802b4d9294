import Database
import TrigpointAPI
import TrigpointCommon
import TrigpointStore

/// Marks over photos. They are rows of their own: no picture file and no report's version changes with them.
package struct Annotator: Sendable {
    let store: Store

    package func annotations(of photo: Photo.ID, in slug: String, as caller: Caller) async throws -> Annotations {
        try await store.read { db in
            try db.annotations.annotated(photo, in: db.projects.find(slug, for: caller, needing: .viewer)).annotations
        }
    }

    package func edit(
        _ photo: Photo.ID, in slug: String, _ edit: AnnotationsEdit, as caller: Caller
    ) async throws -> Annotations {
        try await store.write { db, now in
            let access = try db.projects.find(slug, for: caller, needing: .reviewer)
            let marks = try edit.marks.validated()
            let (report, present) = try db.annotations.annotated(photo, in: access)
            guard marks != present.marks else { return present }
            guard report.deletedAt == nil else { throw Problem.reportInBin }
            guard edit.version == present.version,
                try db.annotations.replace(present, of: photo, with: marks, in: access, at: now)
            else {
                throw Problem.editConflict("\(present.editor?.name ?? "Someone") changed this photo's marks meanwhile.")
            }
            try db.events.emit(.reportAnnotated, in: access, at: now, report: report.id, details: [photo.description])
            return try db.annotations.annotated(photo, in: access).annotations
        }
    }
}

extension Connection {
    var annotations: AnnotationQueries { AnnotationQueries(db: self) }
}

/// The queries for the marks over photos.
struct AnnotationQueries {
    let db: Connection

    /// The public gets none.
    func list(ofReports keys: [ReportKey], in access: ProjectAccess) throws -> [Photo.ID: Annotations] {
        guard access.grants(.viewer) else { return [:] }
        var found: [Photo.ID: Annotations] = [:]
        try db.forEachRow(
            """
            SELECT photo_id, version, marks, users.id, users.name, updated_at
            FROM photos JOIN annotations ON photo_id = photos.id LEFT JOIN users ON users.id = editor_id
            WHERE report_key IN \(list: keys)
            """
        ) { row in
            let photo: Photo.ID = try row.next()
            found[photo] = try Annotations(
                version: row.next(), marks: row.nextJSON(), editor: row.nextPerson(), updatedAt: row.next())
        }
        return found
    }

    fileprivate func annotated(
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

    /// False when someone else has replaced them since they were read.
    fileprivate func replace(
        _ present: Annotations, of photo: Photo.ID, with marks: [Mark], in access: ProjectAccess, at now: Timestamp
    ) throws -> Bool {
        try db.run(
            """
            INSERT INTO annotations (photo_id, version, marks, editor_id, updated_at)
            VALUES (\(photo), \(present.version + 1), \(json: marks), \(access.user?.id), \(now))
            ON CONFLICT (photo_id) DO UPDATE SET version = excluded.version, marks = excluded.marks,
                editor_id = excluded.editor_id, updated_at = excluded.updated_at
            WHERE annotations.version = \(present.version)
            """) == 1
    }
}
