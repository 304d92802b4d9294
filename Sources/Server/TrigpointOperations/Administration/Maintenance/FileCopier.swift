import Database
import TrigpointStore

/// Runs a query for files in a read transaction of some database.
typealias FileBatchReader =
    @Sendable (@escaping @Sendable (Connection) throws -> [NeededFile]) async throws -> [NeededFile]

/// Copies the files that a database refers to, skipping those that the target already has.
struct FileCopier: Sendable {
    let source, target: any Storage
    /// The folder for temporary files. If the target is a local folder, this must be on the same disk.
    let scratch: DataFolder
    /// The batches in which the target's existing files are verified by hash, not just by size.
    var rereads: Set<FileBatch> = []
    let progress: MaintenanceOutcome.Progress

    /// Returns the files that could not be copied.
    func copyAll(
        namedBy read: FileBatchReader, counting outcome: inout MaintenanceOutcome
    ) async throws -> [(NeededFile, FileFault)] {
        var failures: [(NeededFile, FileFault)] = []
        outcome.files = 0
        for (index, batch) in FileBatch.all.enumerated() {
            let needed = try await read(batch.needed)
            outcome.files += needed.count
            failures += try await copy(needed, rereading: rereads.contains(batch), counting: &outcome)
            progress(Double(index + 1) / Double(FileBatch.all.count))
        }
        return failures
    }

    func copy(_ files: [NeededFile], rereading: Bool = false, counting outcome: inout MaintenanceOutcome) async throws
        -> [(
            NeededFile, FileFault
        )]
    {
        let attempts = try await files.mapConcurrently { needed -> (file: NeededFile, fault: FileFault?)? in
            if let size = try await target.size(of: needed.file), size == needed.byteCount ?? size {
                guard rereading, try await target.fault(in: needed) != nil else { return nil }
            }
            return (needed, try await source.copy(needed, to: target, through: scratch))
        }.compactMap(\.self)
        for (file, fault) in attempts where fault == nil {
            outcome.copied += 1
            outcome.copiedBytes += file.byteCount ?? 0
        }
        return attempts.compactMap { file, fault in fault.map { (file, $0) } }
    }
}

extension Connection {
    var storedFiles: StoredFileQueries { StoredFileQueries(db: self) }
}

/// The queries that find which report or user a stored file belongs to.
struct StoredFileQueries {
    let db: Connection

    /// Describes the fault, the file and its owners. Returns nil if nothing refers to the file, as after an erasure.
    func describe(_ fault: FileFault, in needed: NeededFile) throws -> String? {
        let owners: [String]
        if needed.file.path.hasPrefix(StoredFile.maps) {
            owners = try db.values(
                "SELECT name FROM map_layers WHERE id || '.mbtiles' = \(needed.file.id)", as: String.self
            )
            .map { "the map layer \($0)" }
        } else if let hash = needed.hash {
            let hasAttachments = try db.schemaFormat() >= OriginalQueries.attachmentsFormat
            let attachments: SQL = """
                UNION ALL SELECT report_key, file_name FROM report_documents WHERE sha256 = \(hash)
                UNION ALL SELECT report_key, 'a video' FROM videos JOIN photos ON id = photo_id
                WHERE videos.sha256 = \(hash)
                """
            let ofJobs: SQL = """
                SELECT file_name || ' of job ' || number || ' in ' || slug FROM job_documents
                JOIN site_jobs ON site_jobs.key = job_key JOIN projects ON projects.key = project_key
                WHERE sha256 = \(hash) LIMIT 5
                """
            owners =
                try (hasAttachments ? db.values(ofJobs, as: String.self) : [])
                + db.rows(
                    """
                    SELECT slug, reports.id, file_name FROM (
                        SELECT report_key, file_name FROM photos WHERE sha256 = \(hash)
                        UNION ALL SELECT report_key, 'the voice note' FROM voice_notes WHERE sha256 = \(hash)
                        \(hasAttachments ? attachments : "")
                    ) AS used JOIN reports ON reports.key = report_key JOIN projects ON projects.key = project_key
                    ORDER BY report_key LIMIT 5
                    """
                ) { row in
                    let (slug, report, name): (String, String, String?) = try (row["slug"], row["id"], row["file_name"])
                    return "\(name ?? "a photo") of report \(report) in \(slug)"
                }
        } else {
            owners = try db.values(
                "SELECT name FROM users WHERE portrait_id || '.jpg' = \(needed.file.id)", as: String.self
            ).map { "the portrait of \($0)" }
        }
        return owners.isEmpty ? nil : "\(fault.rawValue): \(needed.file) (\(owners.joined(separator: "; ")))"
    }

    func describe(_ failures: [(NeededFile, FileFault)]) throws -> [String] {
        try failures.compactMap { try describe($1, in: $0) }
    }
}
