import Database
import TrigpointStore

/// Lends a database for one read.
typealias FileBatchReader =
    @Sendable (@escaping @Sendable (Connection) throws -> [NeededFile]) async throws -> [NeededFile]

/// Copies the files that a database names, unless the target has them.
struct FileCopying: Sendable {
    let source, target: any Storage
    /// On the target's disk, if that is one.
    let scratch: DataFolder
    /// The shelves on which a file that the target has is judged by its hash, and not just by its size.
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

/// The queries for whose a stored file is.
struct StoredFileQueries {
    let db: Connection

    /// Names the file and whose it is. Nil if nothing needs it any more, as after an erasure.
    func describe(_ fault: FileFault, in needed: NeededFile) throws -> String? {
        let owners: [String]
        if let hash = needed.hash {
            owners = try db.rows(
                """
                SELECT slug, reports.id, file_name FROM (
                    SELECT report_key, file_name FROM photos WHERE sha256 = \(hash)
                    UNION ALL SELECT report_key, 'the voice note' FROM voice_notes WHERE sha256 = \(hash)
                ) AS used JOIN reports ON reports.key = report_key JOIN projects ON projects.key = project_key
                ORDER BY report_key LIMIT 5
                """
            ) { row in
                let (slug, report, name): (String, String, String?) = try (row.next(), row.next(), row.next())
                return "\(name ?? "a photo") of report \(report) in \(slug)"
            }
        } else {
            owners = try db.rows("SELECT name FROM users WHERE portrait_id || '.jpg' = \(needed.file.id)") {
                "the portrait of \(try $0.next(String.self))"
            }
        }
        return owners.isEmpty ? nil : "\(fault.rawValue): \(needed.file) (\(owners.joined(separator: "; ")))"
    }

    func describe(_ failures: [(NeededFile, FileFault)]) throws -> [String] {
        try failures.compactMap { try describe($1, in: $0) }
    }
}
