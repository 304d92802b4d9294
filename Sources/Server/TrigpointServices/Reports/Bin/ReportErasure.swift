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
    /// Call `finishErasing` too.
    ///
    /// - Returns: The hashes of the originals that no report uses any more.
    func erase(
        _ reports: [ReportRecord], in access: ProjectAccess, at now: Timestamp
    ) throws -> [SHA256Digest] {
        guard !reports.isEmpty else { return [] }
        for report in reports { try db.events.emit(.reportErased, in: access, at: now, report: report.id) }
        let files = try files(ofReports: "\(list: reports.map(\.key))")
        try db.reportWriter.erase(reports.map(\.key), in: access, at: now)
        try db.quotas.addStoredBytes(-files.reduce(0) { $0 + $1.byteCount }, toProject: "\(access.key)")
        return try Set(files.map(\.hash)).filter { try db.originals.discardIfUnused($0, at: now) }
    }

    /// Queues the removal of what erased reports leave in the indexes.
    func finishErasing(inProject key: ProjectKey, at now: Timestamp) throws {
        try db.jobs.enqueueUnlessWaiting(FinishErasure(project: key), at: now)
    }

    /// Returns the hash and size of each file of the reports. `keys` is an SQL list in parentheses.
    func files(ofReports keys: SQL) throws -> [(hash: SHA256Digest, byteCount: Int)] {
        try db.rows(
            """
            SELECT photos.sha256 AS sha256, byte_count FROM photos JOIN originals ON originals.sha256 = photos.sha256
            WHERE report_key IN \(keys)
            UNION ALL SELECT sha256, byte_count FROM voice_notes WHERE report_key IN \(keys)
            UNION ALL SELECT sha256, byte_count FROM report_documents WHERE report_key IN \(keys)
            UNION ALL SELECT videos.sha256, byte_count FROM photos JOIN videos ON photo_id = id
            WHERE report_key IN \(keys)
            """
        ) { try ($0["sha256"], $0["byte_count"]) }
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

extension WriteBatch {
    /// Erases reports, whether or not they are in the bin.
    ///
    /// - Parameter actor: The user whom the history names.
    mutating func erase(_ keys: [ReportKey], in system: ProjectAccess, onBehalfOf actor: User.ID?) throws {
        guard !keys.isEmpty else { return }
        let access = system.asSystem(onBehalfOf: try db.users.find(where: "id = \(actor)"))
        // Deleting one report can change another, which was its duplicate, so each is read in its turn.
        let reports = try keys.flatMap { key in
            let found = try db.reports.records(where: "reports.key = \(key)")
            for report in found where report.deletedAt == nil {
                try db.reportWriter.revise(report, [.binned], in: access, at: now)
                try db.events.emit(.reportDeleted, in: access, at: now, report: report.id)
            }
            return found
        }
        noteErasure(leavingUnused: try db.bin.erase(reports, in: access, at: now))
        done += reports.count
    }

    /// Ends this write's `PendingErasure` in a project.
    mutating func endErasure(inProject key: ProjectKey) throws {
        try db.projects.updatePending(inProject: key) { [id] in $0.erasures.removeAll { $0.write == id } }
        try db.bin.finishErasing(inProject: key, at: now)
        noteErasure()
    }
}

extension Store {
    static let maxRemovedAtOnce = 100

    /// Removes the first unused originals at once. Queued jobs remove the rest, and any that fail here.
    func removeUnusedOriginals(_ unused: [SHA256Digest]) async {
        // The write-ahead log still holds the erased rows, so truncate it.
        await checkpoint(shrinking: true)
        for hash in unused.prefix(Self.maxRemovedAtOnce) {
            guard (try? await perform(RemoveOriginal(sha256: hash.description))) != nil else { return }
        }
    }
}
