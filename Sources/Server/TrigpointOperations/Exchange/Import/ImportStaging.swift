import Database
import SystemSupport
import TrigpointAPI
import TrigpointCommon
import TrigpointStore

/// Holds a file's rows on disk between reading and writing. Nothing is stored of a file that turns out to be
/// unreadable, and the rows come back in an order that the store takes several times faster than the file's.
struct ImportStaging: Sendable {
    /// Reports have indexes by time and by place. Rows go in by place within slabs of time, each so thin that its part of
    /// the first kind fits in the cache, while the second kind is passed through once a slab.
    private static let rowsInSlab = 120_000
    private static let maxSharedShown = 10
    private static let columns: SQL = """
        number, reference, latitude, longitude, created_at, cleaned_at, title, description, status, fields, votes, photos, digest,
        written_at
        """

    private let database: TemporaryDatabase

    init(in folder: DataFolder) async throws {
        database = try await onDiskThread { try TemporaryDatabase(path: folder.newIncomingPath()) }
        try await database.write { try $0.run("CREATE TABLE unsorted (\(Self.columns), cell)") }
    }

    func add(_ rows: [ImportedRow]) async throws {
        try await database.write { db in
            var insertions = Insertions(expecting: rows.count)
            for row in rows {
                insertions.append(
                    """
                    INSERT INTO unsorted VALUES (\(row.number), \(row.reference), \(row.position?.latitude), \(row.position?.longitude),
                        \(row.createdAt), \(row.cleanedAt), \(row.title), \(row.description), \(row.status), \(row.fields), \(row.votes),
                        \(row.photos.joined(separator: "\n")), \(row.digest), \(row.writtenAt), \(row.position.map(CellGrid.key)))
                    """)
            }
            try db.insert(insertions)
        }
    }

    /// Also puts equal rows side by side.
    func sort(count: Int) async throws {
        try await database.write { db in
            let spans: [(Int64?, Int64?)] = try db.rows("SELECT MIN(created_at), MAX(created_at) FROM unsorted") {
                try ($0.next(), $0.next())
            }
            let (first, last) = (spans.first?.0 ?? 0, spans.first?.1 ?? 0)
            let thickness = (last - first) / Int64(count / Self.rowsInSlab + 1) + 1
            try db.run(
                """
                CREATE TABLE sorted AS SELECT \(Self.columns) FROM unsorted
                ORDER BY (created_at - \(first)) / \(thickness), cell, digest, number
                """)
        }
    }

    /// Runs `prepare` beside whatever the store is doing.
    func rows<Value: Sendable>(
        _ range: Range<Int>, prepare: @escaping @Sendable ([ImportedRow]) throws -> Value
    ) async throws -> Value {
        try await database.read { db in
            try prepare(
                db.rows(
                    "SELECT \(Self.columns) FROM sorted WHERE rowid > \(range.lowerBound) AND rowid <= \(range.upperBound)"
                ) {
                    try ImportedRow(
                        number: $0.next(), reference: $0.next(), position: $0.nextPosition(), createdAt: $0.next(),
                        cleanedAt: $0.next(),
                        title: $0.next(), description: $0.next(), status: $0.next(), fields: $0.next(),
                        votes: $0.next(),
                        photos: $0.next(String.self).split(separator: "\n").map(String.init), digest: $0.next(),
                        writtenAt: $0.next())
                })
        }
    }

    /// Warnings of the ids that different rows share.
    func sharedReferences(noun: String) async throws -> [String] {
        try await database.read { db in
            var (warnings, count) = ([String](), 0)
            try db.forEachRow(
                """
                SELECT reference, MIN(number), MAX(number), COUNT(*) FROM unsorted WHERE reference IS NOT NULL
                GROUP BY reference HAVING MIN(digest) <> MAX(digest)
                """
            ) { row in
                count += 1
                guard count <= Self.maxSharedShown else { return }
                let (id, first, last, rows): (String, Int, Int, Int) = try (
                    row.next(), row.next(), row.next(), row.next()
                )
                let lines = rows == 2 ? "\(first) and \(last)" : "\(first), \(last) and \(rows - 2) more"
                warnings.append("\(noun)s \(lines) share the id \(id.quoted), but differ. Each is imported.")
            }
            let more = count - warnings.count
            return warnings + (more > 0 ? ["Different rows share \(more.counting("more id"))."] : [])
        }
    }
}
