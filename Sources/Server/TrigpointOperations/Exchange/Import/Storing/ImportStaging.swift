import Database
import SystemSupport
import TrigpointAPI
import TrigpointCommon
import TrigpointServices
import TrigpointStore

/// A temporary database that holds a file's rows between parsing and inserting. It ensures that nothing is stored from
/// an unreadable file, and sorts the rows into an order that inserts several times faster.
struct ImportStaging: Sendable {
    /// Reports are indexed by time and by position, so rows are sorted by time bucket and then by position. A bucket's
    /// part of the time indexes fits in the cache, and the position indexes are traversed once per bucket.
    private static let rowsPerTimeBucket = 120_000
    private static let maxDuplicateIDWarnings = 10
    private static let columns: SQL = """
        number, reference, latitude, longitude, created_at, cleaned_at, title, description, status, fields, votes,
            photos, digest,
        written_at, fingerprint
        """

    let database: TemporaryDatabase

    init(in folder: DataFolder) async throws {
        database = try await onDiskThread { try TemporaryDatabase(path: folder.newIncomingPath()) }
        try await database.write { db in
            try db.run("CREATE TABLE unsorted (\(Self.columns), cell, content, reference_hash, former_content)")
            // `RowMatcher` fills this with the report that each row has become before.
            try db.run("CREATE TABLE matches (row_number INTEGER PRIMARY KEY, report_key INTEGER UNIQUE)")
            try db.run(
                "CREATE TABLE earlier (key INTEGER PRIMARY KEY, run_key, content, origin, reference_hash, earlier_fingerprint, is_unrecorded)"
            )
        }
    }

    func add(_ rows: [ImportedRow]) async throws {
        try await database.write { db in
            var insertions = InsertBatch(expecting: rows.count)
            for row in rows {
                insertions.append(
                    """
                    INSERT INTO unsorted VALUES (\(row.number), \(row.reference), \(row.position?.latitude),
                        \(row.position?.longitude),
                        \(row.createdAt), \(row.cleanedAt), \(row.title), \(row.description), \(row.status),
                            \(row.fields), \(row.votes),
                        \(row.photos.joined(separator: "\n")), \(row.digest), \(row.writtenAt), \(row.fingerprint),
                        \(row.position.map(CellGrid.key)), \(row.digest.asRowContent), \(row.reference?.storedHash),
                            \(row.formerContent))
                    """)
            }
            try db.insert(insertions)
        }
    }

    /// Sorts the rows for insertion. Identical rows become adjacent.
    func sort(count: Int) async throws {
        try await database.write { db in
            let spans: [(Int64?, Int64?)] = try db.rows(
                "SELECT MIN(created_at) AS earliest, MAX(created_at) AS latest FROM unsorted"
            ) {
                try ($0["earliest"], $0["latest"])
            }
            let (first, last) = (spans.first?.0 ?? 0, spans.first?.1 ?? 0)
            let bucketLength = (last - first) / Int64(count / Self.rowsPerTimeBucket + 1) + 1
            try db.run(
                """
                CREATE TABLE sorted AS SELECT \(Self.columns) FROM unsorted
                ORDER BY (created_at - \(first)) / \(bucketLength), cell, digest, number
                """)
        }
    }

    /// Reads a range of the sorted rows and passes them to `prepare`, which can run while the store is writing.
    func rows<Value: Sendable>(
        _ range: Range<Int>, prepare: @escaping @Sendable ([(ImportedRow, RowMatcher.Match?)]) throws -> Value
    ) async throws -> Value {
        try await database.read { db in
            try prepare(
                db.rows(
                    """
                    SELECT \(Self.columns), report_key,
                        CASE WHEN NOT is_unrecorded THEN earlier_fingerprint END, earlier.origin
                    FROM sorted LEFT JOIN matches ON row_number = number LEFT JOIN earlier ON earlier.key = report_key
                    WHERE sorted.rowid > \(range.lowerBound) AND sorted.rowid <= \(range.upperBound)
                    ORDER BY sorted.rowid
                    """
                ) {
                    // Columns are read by position, because this runs for every row of a bulk import.
                    let row = try ImportedRow(
                        number: $0.next(), reference: $0.next(), position: $0.nextPosition(), createdAt: $0.next(),
                        cleanedAt: $0.next(),
                        title: $0.next(), description: $0.next(), status: $0.next(), fields: $0.next(),
                        votes: $0.next(),
                        photos: $0.next(String.self).split(separator: "\n").map(String.init), digest: $0.next(),
                        writtenAt: $0.next(), fingerprint: $0.next())
                    guard let key = try $0.next(ReportKey?.self) else { return (row, nil) }
                    return try (row, RowMatcher.Match(key: key, fingerprint: $0.next(), origin: $0.next()))
                })
        }
    }

    /// Returns warnings about ids that appear on rows with different content.
    func duplicateIDWarnings(noun: String) async throws -> [String] {
        try await database.read { db in
            var (warnings, count) = ([String](), 0)
            try db.forEachRow(
                """
                SELECT reference, first_number, last_number, row_count FROM (
                    SELECT MIN(rowid) AS first_row, MIN(number) AS first_number, MAX(number) AS last_number,
                        COUNT(*) AS row_count
                    FROM unsorted WHERE reference_hash IS NOT NULL
                    GROUP BY reference_hash HAVING MIN(content) <> MAX(content))
                JOIN unsorted ON unsorted.rowid = first_row ORDER BY first_number
                """
            ) { row in
                count += 1
                guard count <= Self.maxDuplicateIDWarnings else { return }
                let (id, first, last, rows): (String, Int, Int, Int) = try (
                    row["reference"], row["first_number"], row["last_number"], row["row_count"]
                )
                let lines = rows == 2 ? "\(first) and \(last)" : "\(first), \(last) and \(rows - 2) more"
                warnings.append("\(noun)s \(lines) share the id \(id.quoted), but differ. Each is imported.")
            }
            let more = count - warnings.count
            return warnings + (more > 0 ? ["Different rows share \(more.counting("more id"))."] : [])
        }
    }
}
