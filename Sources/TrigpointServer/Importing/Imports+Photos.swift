import Database
import TrigpointAPI

// A row names its photos, and they follow one by one. Importing the file again asks only for those still missing.

extension Imports {
    func awaitedPhotos(
        of id: ReportImport.ID, in slug: String, _ page: PageRequest, as caller: Caller
    ) async throws -> Page<String> {
        try await store.read { db in
            _ = try db.ownImport(id, in: slug, for: caller)
            let names: [String] = try db.rows(
                """
                SELECT DISTINCT name FROM awaited_photos WHERE import_id = \(id) AND name > \(page.cursor ?? "")
                ORDER BY name LIMIT \(page.rowsToFetch)
                """
            ) { try $0.next() }
            return page.page(of: names) { $0 }
        }
    }

    /// One that no row is waiting for changes nothing, so that sending it twice does no harm.
    func add(
        photo source: FileSource, named name: String, to id: ReportImport.ID, in slug: String, as caller: Caller
    ) async throws -> ReportImport {
        let isAwaited: SQL = "import_id = \(id) AND name = \(name)"
        let (outcome, isWanted) = try await store.read { db in
            try (
                db.ownImport(id, in: slug, for: caller).outcome,
                db.exists("SELECT 1 FROM awaited_photos WHERE \(isAwaited)")
            )
        }
        let received = try await source.receive(into: intake.folder, upTo: intake.limits.maxPhotoBytes)
        guard isWanted,
            let photo = try await intake.accept([IncomingPhoto(file: received.incoming, fileName: name)]).first
        else { return outcome }
        defer { for queue in queues { queue.wake() } }
        return try await store.keep([photo.incoming.file]) { db, now in
            let access = try db.ownImport(id, in: slug, for: caller).access
            let isHeld = outcome.options.publish != true
            let slots: [(key: Int64, ordinal: Int)] = try db.rows(
                "DELETE FROM awaited_photos WHERE \(isAwaited) RETURNING report_key, ordinal"
            ) {
                try ($0.next(), $0.next())
            }
            for (key, ordinal) in slots {
                try attach(photo, at: ordinal, toReport: key, isHeld: isHeld, in: access, db, at: now)
            }
            return try db.ownImport(id, in: slug, for: caller).outcome
        }
    }

    private func attach(
        _ photo: AcceptedPhoto, at ordinal: Int, toReport key: Int64, isHeld: Bool, in access: ProjectAccess,
        _ db: Connection,
        at now: Timestamp
    ) throws {
        let record = CaptureRecord(metadata: photo.facts.metadata, project: access.project, author: nil)
        try db.insert(photo, capture: record, verdict: SignatureVerdict(), ordinal: ordinal, report: key, at: now)
        guard let report = try db.reports(withKeys: [key], in: access).first else { return }
        var content = ReportContent(report)
        if content.position == nil {
            (content.position, content.positionSource) = (record.position, record.positionSource)
        }
        try db.run(
            """
            UPDATE reports SET taken_local = \(record.takenLocal), utc_offset = \(record.utcOffset),
                utc_offset_source = \(record.utcOffsetSource), local_date = COALESCE(\(record.takenLocal?.date), local_date)
            WHERE key = \(key) AND taken_local IS NULL
            """)
        try db.setContent(content, of: report.id, in: access, towns: towns)
        if isHeld { try db.holdAgain(report.id, in: access, at: now) }
        try db.remap(report: report.id, in: access)
    }
}

extension Connection {
    func expect(
        _ names: [String], for id: Report.ID, isNew: Bool, from source: ReportImport.ID, in access: ProjectAccess
    ) throws {
        let key: SQL = "(SELECT key FROM reports WHERE project_key = \(access.key) AND id = \(id))"
        guard isNew else {
            try run("UPDATE awaited_photos SET import_id = \(source) WHERE report_key = \(key)")
            return
        }
        for (ordinal, name) in names.enumerated() {
            try run(
                "INSERT INTO awaited_photos (report_key, ordinal, import_id, name) VALUES (\(key), \(ordinal), \(source), \(name))"
            )
        }
    }
}
