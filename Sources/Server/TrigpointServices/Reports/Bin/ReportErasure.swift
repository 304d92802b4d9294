import Cryptography
import Database
import TrigpointAPI
import TrigpointCommon
import TrigpointStore

extension Connection {
    var bin: BinQueries { BinQueries(db: self) }
}

/// The queries for erasing reports.
struct BinQueries {
    let db: Connection

    /// Erases the data of deleted reports. Each keeps a blank row, so that sending it again does not bring it back.
    ///
    /// - Returns: The hashes of the originals that no report uses any more.
    func erase(
        _ reports: [(key: ReportKey, id: Report.ID)], in access: ProjectAccess, at now: Timestamp
    ) throws -> [SHA256Digest] {
        guard !reports.isEmpty else { return [] }
        for report in reports { try db.events.emit(.reportErased, in: access, at: now, report: report.id) }
        let files = try files(ofReports: "\(list: reports.map(\.key))")
        try db.reportWriter.erase(reports.map(\.key), in: access, at: now)
        try db.quotas.addStoredBytes(-files.reduce(0) { $0 + $1.byteCount }, toProject: "\(access.key)")
        return try Set(files.map(\.hash)).filter { try db.originals.discardIfUnused($0, at: now) }
    }

    /// Erases one batch of a person's reports, whether or not they are in the bin. Returns nil if none was left.
    func eraseSomeReports(
        by author: User.ID, includingTaskAnswers: Bool, in access: ProjectAccess, at now: Timestamp
    ) throws -> (count: Int, unused: [SHA256Digest])? {
        let found: [(key: ReportKey, id: Report.ID)] = try db.rows(
            """
            SELECT key, id FROM reports WHERE project_key = \(access.key) AND author_id = \(author) AND erased_at IS NULL
                AND \(includingTaskAnswers ? "TRUE" as SQL : "task_key IS NULL") LIMIT \(Bin.batchSize)
            """
        ) { try ($0["key"], $0["id"]) }
        for (_, id) in found {
            let report = try db.reports.record(id, in: access)
            guard report.deletedAt == nil else { continue }
            try db.reportWriter.revise(report, [.binned], in: access, at: now)
            try db.events.emit(.reportDeleted, in: access, at: now, report: report.id)
        }
        return found.isEmpty ? nil : (found.count, try erase(found, in: access, at: now))
    }

    /// Returns the hash and size of each photo and voice note of the reports. `keys` is an SQL list in parentheses.
    func files(ofReports keys: SQL) throws -> [(hash: SHA256Digest, byteCount: Int)] {
        try db.rows(
            """
            SELECT photos.sha256 AS sha256, byte_count FROM photos JOIN originals ON originals.sha256 = photos.sha256
            WHERE report_key IN \(keys)
            UNION ALL SELECT sha256, byte_count FROM voice_notes WHERE report_key IN \(keys)
            """
        ) { try ($0["sha256"], $0["byte_count"]) }
    }

    /// Returns the reports in the bin that meet a condition.
    func erasable(
        where condition: SQL, in access: ProjectAccess, limit: Int = .max
    ) throws -> [(key: ReportKey, id: Report.ID)] {
        try db.rows("SELECT key, id FROM reports WHERE \(access.binnedReports) AND \(condition) LIMIT \(limit)") {
            try ($0["key"], $0["id"])
        }
    }

    /// Returns the blank remains of an erased report, or nil if it has not been erased.
    ///
    /// The given photo hashes are included, because the sender checks them before deleting its own copy.
    func erasedReport(_ id: Report.ID, photos hashes: [SHA256Digest], in access: ProjectAccess) throws -> Report? {
        let key: ReportKey? = try db.value(
            "SELECT key FROM reports WHERE project_key = \(access.key) AND id = \(id) AND erased_at IS NOT NULL")
        var report = try key.flatMap { try db.reports.list(withKeys: [$0], in: access).first }
        report?.properties.photos = hashes.map { hash in
            let photo = Photo.ID(derivedFrom: [id.description, hash.description])
            return Photo(
                id: photo, width: 0, height: 0, thumbnailURL: access.url(of: photo, API.thumbnail),
                previewURL: access.url(of: photo, API.preview), sha256: hash.description)
        }
        return report
    }
}

extension Store {
    /// Erases a person's reports in a project, in batches. Returns how many there were.
    ///
    /// - Parameter access: Called before each batch. Returning nil stops the erasure.
    @discardableResult
    func eraseReports(
        by author: User.ID, includingTaskAnswers: Bool,
        in access: @escaping @Sendable (Connection) throws -> ProjectAccess?
    ) async throws -> Int {
        var (count, unused) = (0, [SHA256Digest]())
        while let batch = try await write({ db, now in
            try access(db).flatMap {
                try db.bin.eraseSomeReports(by: author, includingTaskAnswers: includingTaskAnswers, in: $0, at: now)
            }
        }) {
            count += batch.count
            if unused.isEmpty { unused = batch.unused }
        }
        if count > 0 { await removeUnusedOriginals(unused) }
        return count
    }

    /// Removes up to 100 unused originals at once. Queued jobs remove the rest, and any that fail here.
    func removeUnusedOriginals(_ unused: [SHA256Digest]) async {
        // The write-ahead log still holds the erased rows, so truncate it.
        await checkpoint(shrinking: true)
        for hash in unused.prefix(100) {
            guard (try? await perform(RemoveOriginal(sha256: hash.description))) != nil else { return }
        }
    }
}
