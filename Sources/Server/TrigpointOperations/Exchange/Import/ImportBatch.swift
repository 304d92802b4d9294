import Cryptography
import Database
import TrigpointAPI
import TrigpointCommon
import TrigpointServices

/// Rows that are ready to be stored as reports, in one transaction.
struct ImportBatch: Sendable {
    static let size = 16_000

    /// The last row's digest and how often it has repeated. It is passed to the next batch, because identical rows are
    /// adjacent and a batch may end among them.
    struct Repeats: Sendable {
        fileprivate var digest: SHA256Digest?
        fileprivate var count = 0
    }

    private struct Summary: Sendable {
        let id: Report.ID
        let photos: [String]
    }

    private(set) var repeats: Repeats
    private var summaries: [Summary] = []
    private let batch: ReportWriter.Batch
    private let project: ProjectRecord

    init(
        _ rows: [ImportedRow], after repeats: Repeats, in access: ProjectAccess, form: String, awaitsRelease: Bool,
        towns: Gazetteer,
        now: Timestamp
    ) {
        var (repeats, reports) = (repeats, [ReportWriter.Imported]())
        reports.reserveCapacity(rows.count)
        for row in rows {
            repeats = Repeats(
                digest: row.digest, count: row.digest == repeats.digest ? repeats.count + 1 : 0)
            // An identical row with an id is a duplicate. Without an id, it may be a separate report.
            guard repeats.count == 0 || row.reference == nil else { continue }
            let digest =
                repeats.count == 0
                ? row.digest : SHA256Digest(ofParts: [row.digest.description, String(repeats.count)])
            let id = Report.ID(importedAt: row.writtenAt, digest: digest)
            summaries.append(Summary(id: id, photos: row.photos))
            reports.append(
                ReportWriter.Imported(
                    id: id, digest: digest, title: row.title, description: row.description, status: row.status,
                    fields: row.fields, position: row.position, createdAt: row.createdAt ?? now,
                    cleanedAt: row.cleanedAt, netVotes: row.votes))
        }
        (self.repeats, project) = (repeats, access.project)
        batch = ReportWriter.Batch(reports, form: form, awaitsRelease: awaitsRelease, in: access, towns: towns, at: now)
    }

    /// Returns how many of the reports are not stored yet, for a dry run.
    func countNew(in access: ProjectAccess, _ db: Connection) throws -> Int {
        try summaries.count {
            try db.value("SELECT 1 FROM reports WHERE project_key = \(access.key) AND id = \($0.id)", as: Int.self)
                == nil
        }
    }

    var photoNames: [String] { summaries.flatMap(\.photos) }

    /// Inserts the reports, and returns the keys of those that are new.
    func insert(for id: ReportImport.ID, in access: ProjectAccess, _ db: Connection) throws -> [ReportKey] {
        guard access.project.settings.statuses == project.settings.statuses,
            access.project.community.roundingM == project.community.roundingM,
            access.project.has(.holdForRelease) == project.has(.holdForRelease)
        else {
            throw Problem.editConflict(
                "The project’s statuses or its rules for the public were changed meanwhile. Run the import again.")
        }
        let keys = try db.reportWriter.insert(batch, in: access)
        for (summary, key) in zip(summaries, keys) where !summary.photos.isEmpty {
            try db.imports.awaitPhotos(summary.photos, for: summary.id, isNew: key != nil, from: id, in: access)
        }
        return keys.compactMap(\.self)
    }
}

extension Report.ID {
    /// Derives an imported report's id. It begins with the time in seconds, so that the id index fills in the same
    /// order as the time indexes. Never change the formula: importing a file again must give the same ids.
    fileprivate init(importedAt time: Timestamp?, digest: SHA256Digest) {
        let seconds = UInt32(truncatingIfNeeded: (time?.milliseconds ?? 0) / 1000)
        self.init(sha256: withUnsafeBytes(of: seconds.bigEndian, Array.init) + digest.bytes)
    }
}
