import Cryptography
import Database
import TrigpointAPI
import TrigpointCommon
import TrigpointServices

/// What the batches of one run share.
struct ImportContext: Sendable {
    let id: ReportImport.ID
    let access: ProjectAccess
    let form: String
    let awaitsRelease: Bool
    /// The `RowIdentity.origin` of the file's line 0.
    let origin: Int64
    /// How many of the project's imports have been undone. Their reports keep their ids in the bin, so it varies the
    /// ids.
    let generation: Int
    let towns: Gazetteer
    let now: Timestamp

    func identity(of row: ImportedRow) -> RowIdentity {
        RowIdentity(
            content: row.digest.asRowContent, origin: origin + Int64(row.number), reference: row.reference?.storedHash)
    }
}

/// Rows that are ready to be stored. The new ones become reports in one transaction.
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
        let identity: RowIdentity
        let fingerprint: String
        let photos: [String]
    }

    private(set) var repeats: Repeats
    /// The rows that have reports already, and need a closer look.
    private(set) var revisits: [RowUpdate] = []
    private var summaries: [Summary] = []
    private let batch: ReportWriter.Batch
    private let context: ImportContext

    init(_ rows: [(ImportedRow, RowMatcher.Match?)], after repeats: Repeats, _ context: ImportContext) {
        var (repeats, reports) = (repeats, [ReportWriter.Imported]())
        reports.reserveCapacity(rows.count)
        for (row, match) in rows {
            repeats = Repeats(digest: row.digest, count: row.digest == repeats.digest ? repeats.count + 1 : 0)
            // An identical row with an id is a duplicate. Without an id, it may be a separate report.
            guard repeats.count == 0 || row.reference == nil else { continue }
            if let match {
                if let update = RowUpdate(row, match, context) { revisits.append(update) }
                continue
            }
            var digest =
                repeats.count == 0
                ? row.digest : SHA256Digest(ofParts: [row.digest.description, String(repeats.count)])
            if context.generation > 0 {
                digest = SHA256Digest(ofParts: [digest.description, nil, String(context.generation)])
            }
            let id = Report.ID(importedAt: row.writtenAt, digest: digest)
            summaries.append(
                Summary(id: id, identity: context.identity(of: row), fingerprint: row.fingerprint, photos: row.photos))
            reports.append(
                ReportWriter.Imported(
                    id: id, digest: digest, title: row.title, description: row.description, status: row.status,
                    fields: row.fields, position: row.position, createdAt: row.createdAt, cleanedAt: row.cleanedAt,
                    netVotes: row.votes))
        }
        (self.repeats, self.context) = (repeats, context)
        batch = ReportWriter.Batch(
            reports, form: context.form, awaitsRelease: context.awaitsRelease, in: context.access, towns: context.towns,
            at: context.now)
    }

    var hasNewRows: Bool { !summaries.isEmpty }

    /// Returns how many reports and photos the new rows would add, for a dry run.
    func countNew(_ db: Connection) throws -> (reports: Int, photos: Int) {
        let new = try summaries.filter {
            try !db.exists("SELECT 1 FROM reports WHERE project_key = \(context.access.key) AND id = \($0.id)")
        }
        return (new.count, new.reduce(0) { $0 + $1.photos.count })
    }

    /// Inserts the new rows' reports, and returns their keys.
    func insert(run: ImportRunKey, in access: ProjectAccess, _ db: Connection) throws -> [ReportKey] {
        let project = context.access.project
        guard access.project.settings.statuses == project.settings.statuses,
            access.project.community.roundingM == project.community.roundingM,
            access.project.has(.holdForRelease) == project.has(.holdForRelease)
        else {
            throw Problem.editConflict(
                "The project’s statuses or its rules for the public were changed meanwhile. Run the import again.")
        }
        let keys = try db.reportWriter.insert(batch, in: access)
        var records = InsertBatch(expecting: keys.count)
        for case (let row, let key?) in zip(summaries, keys) {
            records.append(
                """
                INSERT INTO imported_rows (report_key, run_key, content, origin, reference, fingerprint)
                VALUES (\(key), \(run), \(row.identity.content), \(row.identity.origin), \(row.identity.reference),
                    \(row.fingerprint))
                """)
            if !row.photos.isEmpty { try db.imports.awaitPhotos(row.photos, for: key, from: context.id) }
        }
        try db.insert(records)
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
