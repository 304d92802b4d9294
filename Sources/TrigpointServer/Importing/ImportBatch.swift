import Cryptography
import Database
import TrigpointAPI

/// Rows that are ready to be stored as reports, in one transaction.
struct ImportBatch: Sendable {
    static let size = 16_000

    /// Equal rows lie side by side, and a batch may end among them.
    struct Repeats: Sendable {
        fileprivate var digest: SHA256Digest?
        fileprivate var count = 0
    }

    private struct Summary: Sendable {
        let id: Report.ID
        let position: Coordinate?
        let status: String
        let leaf: Int64
        let standing: Double
        let photos: [String]
    }

    private(set) var repeats: Repeats
    private var summaries: [Summary] = []
    private var insertions: Insertions
    private let project: Project

    init(
        _ rows: [ImportedRow], after repeats: Repeats, in access: ProjectAccess, form: String, awaitsRelease: Bool,
        towns: Gazetteer,
        now: Timestamp
    ) {
        (self.repeats, project, insertions) = (repeats, access.project, Insertions(expecting: rows.count))
        let zone = project.zone
        for row in rows {
            self.repeats = Repeats(
                digest: row.digest, count: row.digest == self.repeats.digest ? self.repeats.count + 1 : 0)
            // With an id, an equal row is the same report again. Without one, it may well be another.
            guard self.repeats.count == 0 || row.reference == nil else { continue }
            let digest =
                self.repeats.count == 0
                ? row.digest : SHA256Digest(ofParts: [row.digest.description, String(self.repeats.count)])
            let (createdAt, shown) = (row.createdAt ?? now, row.position.map(project.published))
            let (town, cell) = (shown.flatMap(towns.nearest), shown.map(CellGrid.key))
            let summary = Summary(
                id: Report.ID(importedAt: row.writtenAt, digest: digest), position: row.position, status: row.status,
                leaf: FeedIndex.leaf(of: cell),
                standing: Ranking.standing(postedAt: createdAt, netVotes: row.votes, views: 0),
                photos: row.photos)
            let (latitude, longitude) = (row.position?.latitude, row.position?.longitude)
            summaries.append(summary)
            insertions.append(
                """
                INSERT INTO reports (project_key, id, submission_digest, title, description, status, fields, search_text,
                    form, form_version, version, local_date, created_at, updated_at, cleaned_at, up_votes, down_votes, standing,
                    latitude, longitude, position_source, cell, public_latitude, public_longitude, public_cell, feed_cell,
                    town, town_country, town_distance, mapped_latitude, mapped_longitude, mapped_status, awaits_release)
                VALUES (\(access.key), \(summary.id), \(digest), \(row.title), \(row.description), \(row.status), \(row.fields),
                    \(searchText(title: row.title, description: row.description, town: town?.name)),
                    \(form), \(project.formVersion), 1, \(zone.localTime(at: createdAt).date), \(createdAt), \(now), \(row.cleanedAt),
                    \(max(row.votes, 0)), \(max(-row.votes, 0)), \(summary.standing),
                    \(latitude), \(longitude), \(shown == nil ? nil : Source.imported), \(row.position.map(CellGrid.key)),
                    \(shown?.latitude), \(shown?.longitude), \(cell), \(summary.leaf),
                    \(town?.name), \(town?.country), \(town?.distanceM), \(latitude), \(longitude), \(shown == nil ? nil : row.status),
                    \(awaitsRelease))
                ON CONFLICT DO NOTHING
                """)
        }
    }

    /// For a dry run.
    func countNew(in access: ProjectAccess, _ db: Connection) throws -> Int {
        try summaries.count {
            try db.value("SELECT 1 FROM reports WHERE project_key = \(access.key) AND id = \($0.id)", as: Int.self)
                == nil
        }
    }

    var photoNames: [String] { summaries.flatMap(\.photos) }

    /// Returns the keys of the reports that are new.
    func insert(for id: ReportImport.ID, in access: ProjectAccess, _ db: Connection) throws -> [Int64] {
        guard access.project.settings.statuses == project.settings.statuses,
            access.project.community.roundingM == project.community.roundingM,
            access.project.has(.holdForRelease) == project.has(.holdForRelease)
        else {
            throw Problem.editConflict(
                "The project’s statuses or its rules for the public were changed meanwhile. Run the import again.")
        }
        var (entries, standings, added) = ([MapIndex.Entry](), [Int64: Double](), [Int64]())
        for (summary, key) in zip(summaries, try db.insertReturningKeys(insertions)) {
            if !summary.photos.isEmpty {
                try db.expect(summary.photos, for: summary.id, isNew: key != nil, from: id, in: access)
            }
            guard let key else { continue }
            added.append(key)
            guard let position = summary.position else { continue }
            entries.append(MapIndex.Entry(key: key, position: position, status: summary.status))
            standings[summary.leaf] = max(standings[summary.leaf] ?? -.infinity, summary.standing)
        }
        try db.map(entries, in: access)
        try db.raiseFeedBounds(to: standings, inProject: access.key)
        return added
    }
}

extension Report.ID {
    /// Begins with the second, so that the index of ids fills in the order of the others. This recipe is frozen.
    fileprivate init(importedAt time: Timestamp?, digest: SHA256Digest) {
        let seconds = UInt32(truncatingIfNeeded: (time?.milliseconds ?? 0) / 1000)
        self.init(sha256: withUnsafeBytes(of: seconds.bigEndian, Array.init) + digest.bytes)
    }
}
