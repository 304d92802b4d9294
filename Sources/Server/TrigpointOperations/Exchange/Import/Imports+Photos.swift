import Database
import Imaging
import TrigpointAPI
import TrigpointCommon
import TrigpointServices
import TrigpointStore

// Rows name their photos, which are then uploaded one by one. Importing the file again asks only for the missing ones.

extension Imports {
    package func awaitedPhotos(
        of id: ReportImport.ID, in slug: String, _ page: PageRequest, as caller: Caller
    ) async throws -> Page<String> {
        try await store.read { db in
            _ = try db.imports.findOwn(id, in: slug, for: caller)
            let names: [String] = try db.values(
                """
                SELECT DISTINCT name FROM awaited_photos WHERE import_id = \(id) AND name > \(page.cursor ?? "")
                ORDER BY name LIMIT \(page.rowsToFetch)
                """
            )
            return page.page(of: names) { $0 }
        }
    }

    /// Attaches a photo to the reports that are waiting for it. Any other photo is ignored, so a retry is harmless.
    package func add(
        photo source: FileSource, named name: String, to id: ReportImport.ID, in slug: String, as caller: Caller
    ) async throws -> ReportImport {
        let isAwaited: SQL = "import_id = \(id) AND name = \(name)"
        let (outcome, isWanted) = try await store.read { db in
            try (
                db.imports.findOwn(id, in: slug, for: caller).outcome,
                db.exists("SELECT 1 FROM awaited_photos WHERE \(isAwaited)")
            )
        }
        let received = try await source.receive(into: intake.folder, upTo: intake.limits.maxPhotoBytes)
        guard isWanted,
            let photo = try await intake.accept([IncomingPhoto(file: received.incoming, fileName: name)]).first
        else { return outcome }
        defer { for queue in queues { queue.wake() } }
        return try await store.keep([photo.incoming.file]) { db, now in
            let access = try db.imports.findOwn(id, in: slug, for: caller).access
            let isHeld = outcome.options.publish != true
            let slots: [(key: ReportKey, ordinal: Int)] = try db.rows(
                "DELETE FROM awaited_photos WHERE \(isAwaited) RETURNING report_key, ordinal"
            ) {
                try ($0["report_key"], $0["ordinal"])
            }
            for (key, ordinal) in slots {
                try attach(photo, at: ordinal, toReport: key, isHeld: isHeld, in: access, db, at: now)
            }
            return try db.imports.findOwn(id, in: slug, for: caller).outcome
        }
    }

    private func attach(
        _ photo: AcceptedPhoto, at ordinal: Int, toReport key: ReportKey, isHeld: Bool, in access: ProjectAccess,
        _ db: Connection,
        at now: Timestamp
    ) throws {
        let record = CaptureRecord(of: photo, project: access.project, author: nil, towns: towns, at: now)
        try db.photos.insert(
            photo, capture: record, verdict: SignatureVerdict(), ordinal: ordinal, report: key, at: now)
        guard var content = try db.reports.records(where: "reports.key = \(key)").first?.content else { return }
        if content.position == nil {
            (content.position, content.positionSource) = (record.position, record.positionSource)
        }
        try db.reportWriter.update(key, [.timeTaken(record)], where: "taken_local IS NULL", in: access, at: now)
        try db.reportWriter.update(key, [.content(content, towns: towns)], in: access, at: now)
        if isHeld { try db.moderation.holdForRelease(key, in: access, at: now) }
    }
}

extension ImportQueries {
    /// Makes a report wait for more photos, and asks this import for all that it waits for.
    func awaitPhotos(_ names: [String], for key: ReportKey, from source: ReportImport.ID) throws {
        try db.run("UPDATE awaited_photos SET import_id = \(source) WHERE report_key = \(key)")
        let ordinals: [Int] = try db.values(
            "SELECT ordinal FROM photos WHERE report_key = \(key) UNION SELECT ordinal FROM awaited_photos WHERE report_key = \(key)"
        )
        for (ordinal, name) in zip((ordinals.max().map { $0 + 1 } ?? 0)..., names) {
            try db.run(
                "INSERT INTO awaited_photos (report_key, ordinal, import_id, name) VALUES (\(key), \(ordinal), \(source), \(name))"
            )
        }
    }

    /// Returns those of the names that a report neither has nor waits for, as far as it has room for them.
    func unknownPhotos(among names: [String], for key: ReportKey) throws -> [String] {
        guard !names.isEmpty else { return [] }
        func fileName(_ path: String) -> Substring? { path.split { $0 == "/" || $0 == "\\" }.last }
        let known: [String] = try db.values(
            """
            SELECT COALESCE(file_name, '') FROM photos WHERE report_key = \(key)
            UNION ALL SELECT name FROM awaited_photos WHERE report_key = \(key)
            """)
        return Array(
            names.filter { !known.map(fileName).contains(fileName($0)) }.prefix(
                max(String.maxPhotoNames - known.count, 0)))
    }
}
