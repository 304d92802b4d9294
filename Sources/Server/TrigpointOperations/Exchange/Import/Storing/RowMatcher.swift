import Cryptography
import Database
import TrigpointAPI
import TrigpointCommon
import TrigpointServices
import TrigpointStore

/// Finds the reports that a file's rows have become in earlier imports. The store has no index for this, which would
/// slow every first import: the project's imported rows are copied to the staging database, and joined there.
///
/// A row matches a report with the same values, else one from the same line of the same file, else its twin, else one
/// with the same id.
struct RowMatcher: Sendable {
    struct Match: Sendable {
        let key: ReportKey
        /// The row's stored `RowFingerprint` at its last import. Nil if the report is erased, or from the first
        /// release.
        let fingerprint: String?
        let origin: Int64?
    }

    /// What a row does whose id has been imported before.
    enum SameIDs: String {
        case update, add
    }

    private struct Earlier: Sendable {
        let key: ReportKey
        let run: ImportRunKey
        var identity: RowIdentity
        var fingerprint: String?
        /// Whether it was imported before runs were recorded, and has not been since.
        let isUnrecorded: Bool
    }

    private static let pageSize = 16_000
    /// An id of this length, such as a UUID, is taken to be unique across files.
    private static let uniqueIDLength = 20

    let store: Store
    let stage: ImportStaging
    let access: ProjectAccess
    /// The `RowIdentity.origin` of the file's line 0. Adding a row's number gives its own.
    let origin: Int64
    /// The key of the field that holds the rows' ids, if they have any.
    let idKey: String?
    let sameIDs: SameIDs?

    /// Fills the staging database's `matches`. Returns how many rows have a known id, and yet match nothing.
    func run() async throws -> Int {
        guard try await copyEarlierRows() else { return 0 }
        try await stage.database.write { db in
            for column: SQL in ["content", "former_content"] { try matchByContent(column, db) }
            try db.run(
                """
                INSERT OR IGNORE INTO matches SELECT number, key FROM unsorted
                    JOIN earlier ON origin = \(origin) + number
                """)
            try db.run(
                "CREATE TABLE pairs (number, key, run_key, is_unrecorded, is_alike, is_unrelated, has_other_date)")
            guard sameIDs != .add else { return }
            if idKey != nil { try pairByID(db) }
            if sameIDs == nil { try matchTwins(db) }
            try matchPairs(db)
        }
        return try await stage.database.read {
            try $0.value(
                "SELECT COUNT(DISTINCT number) FROM pairs WHERE number NOT IN (SELECT row_number FROM matches)") ?? 0
        }
    }

    /// Returns false if the project has no imported rows.
    private func copyEarlierRows() async throws -> Bool {
        let runs: [ImportRunKey] = try await store.read {
            try $0.values("SELECT key FROM import_runs WHERE project_key = \(access.key)")
        }
        var hasAny = false
        for run in runs {
            var last = ReportKey(0)
            while case let page = try await store.read({ [last] in try earlierRows(of: run, after: last, $0) }),
                let end = page.last
            {
                (last, hasAny) = (end.key, true)
                try await stage.database.write { db in
                    var insertions = InsertBatch(expecting: page.count)
                    for row in page {
                        insertions.append(
                            """
                            INSERT INTO earlier VALUES (\(row.key), \(row.run), \(row.identity.content),
                                \(row.identity.origin),
                                \(row.identity.reference), \(row.fingerprint), \(row.isUnrecorded))
                            """)
                    }
                    try db.insert(insertions)
                }
            }
        }
        return hasAny
    }

    private func earlierRows(of run: ImportRunKey, after last: ReportKey, _ db: Connection) throws -> [Earlier] {
        var rows = try db.rows(
            """
            SELECT report_key, content, origin, reference, fingerprint FROM imported_rows
            WHERE run_key = \(run) AND report_key > \(last)
                AND (is_undone = \(false) OR EXISTS (SELECT 1 FROM reports WHERE key = report_key
                    AND deleted_at IS NULL))
            ORDER BY report_key LIMIT \(Self.pageSize)
            """
        ) { row in
            // Columns are read by position, because this runs for every imported report of the project.
            let key: ReportKey = try row.next()
            let identity = try RowIdentity(content: row.next(), origin: row.next(), reference: row.next())
            return try Earlier(
                key: key, run: run, identity: identity, fingerprint: row.next(), isUnrecorded: identity.content == nil)
        }
        for index in rows.indices where rows[index].isUnrecorded {
            let key = rows[index].key
            let digest: SHA256Digest? = try db.value("SELECT submission_digest FROM reports WHERE key = \(key)")
            rows[index].identity.content = digest?.asRowContent
            guard let idKey, let values = try db.reports.records(where: "reports.key = \(key)").first?.importedValues,
                let id = values.fields[idKey]
            else { continue }
            (rows[index].identity.reference, rows[index].fingerprint) = (
                id.description.storedHash, values.fingerprint().text
            )
        }
        return rows
    }

    /// Pairs identical rows with identical reports in their order, so that a further copy of a row is a new report.
    private func matchByContent(_ column: SQL, _ db: Connection) throws {
        try db.run(
            """
            INSERT OR IGNORE INTO matches SELECT number, key
            FROM (SELECT number, \(column) AS content, ROW_NUMBER() OVER (PARTITION BY \(column)
            ORDER BY number) AS copy
                FROM unsorted WHERE \(column) IS NOT NULL)
            JOIN (SELECT key, content, ROW_NUMBER() OVER (PARTITION BY content ORDER BY key) AS copy
                FROM earlier WHERE content IN (SELECT \(column) FROM unsorted))
            USING (content, copy)
            """)
    }

    /// Compares each row with the earlier ones that have its id. An id that different rows share identifies none.
    private func pairByID(_ db: Connection) throws {
        try db.forEachRow(
            """
            SELECT number, key, run_key, is_unrecorded, fingerprint, earlier_fingerprint,
                LENGTH(reference) >= \(Self.uniqueIDLength) OR origin IS \(origin) + number
            FROM (SELECT MIN(number) AS number, reference, reference_hash, fingerprint FROM unsorted
                WHERE reference_hash IS NOT NULL GROUP BY reference_hash HAVING MIN(content) = MAX(content))
            JOIN earlier USING (reference_hash)
            """
        ) { row in
            // Columns are read by position, because this runs for every row of a bulk import.
            let (number, key, run, isUnrecorded): (Int, Int64, Int64, Bool) = try (
                row.next(), row.next(), row.next(), row.next()
            )
            let (new, old, isCertain): (RowFingerprint, RowFingerprint?, Bool) = try (
                row.next(), row.next(), row.next()
            )
            let agreements = [ImportedValues.Part.position, .date, .title, .description].compactMap {
                old?.agrees(with: new, in: $0.slot)
            }
            let isAlike = isCertain ? true : old.map { _ in agreements.count(where: \.self) * 2 >= agreements.count }
            let isUnrelated = !isCertain && agreements.count > 1 && !agreements.contains(true)
            let hasOtherDate = !isCertain && old?.agrees(with: new, in: ImportedValues.Part.date.slot) == false
            try db.run(
                "INSERT INTO pairs VALUES (\(number), \(key), \(run), \(isUnrecorded), \(isAlike), \(isUnrelated), \(hasOtherDate))"
            )
        }
    }

    /// Matches a row to the only report at its position and time, if no value that both have differs. That recognises a
    /// row with no id whose file has gained a column, and one whose id has gone to it from another row, as when a sheet
    /// is numbered again.
    private func matchTwins(_ db: Connection) throws {
        let (position, date) = (ImportedValues.Part.position.slot, ImportedValues.Part.date.slot)
        let hasNoUsableID: SQL =
            idKey == nil ? "TRUE" : "number IN (SELECT number FROM pairs GROUP BY number HAVING MAX(is_alike) = 0)"
        let sides: [SQL] = [
            "SELECT number, NULL, fingerprint FROM unsorted WHERE number NOT IN (SELECT row_number FROM matches) AND \(hasNoUsableID)",
            """
            SELECT NULL, key, earlier_fingerprint FROM earlier
            WHERE EXISTS (SELECT 1 FROM spots) AND earlier_fingerprint IS NOT NULL AND key NOT IN (SELECT report_key
            FROM matches)
            """,
        ]
        try db.run("CREATE TABLE spots (spot, number, key, new, old)")
        for side in sides {
            try db.forEachRow(side) { row in
                // Columns are read by position, because this runs for every row of a bulk import.
                let (number, key, fingerprint): (Int?, Int64?, RowFingerprint) = try (
                    row.next(), row.next(), row.next()
                )
                try db.run(
                    """
                    INSERT INTO spots VALUES (\(fingerprint.key(of: position, date)), \(number), \(key),
                        \(number.map { _ in fingerprint }), \(key.map { _ in fingerprint }))
                    """)
            }
        }
        let mayDiffer = [ImportedValues.Part.status.slot] + (idKey.map { [RowFingerprint.Slot(field: $0)] } ?? [])
        try db.forEachRow(
            """
            SELECT MAX(number) AS number, MAX(key) AS key, MAX(new) AS new, MAX(old) AS old FROM spots
            GROUP BY spot HAVING COUNT(number) = 1 AND COUNT(key) = 1
            """
        ) { row in
            let (new, old): (RowFingerprint, RowFingerprint) = try (row["new"], row["old"])
            guard new.agrees(with: old, in: position) == true, !new.contradicts(old, apartFrom: mayDiffer) else {
                return
            }
            try db.run(
                "INSERT OR IGNORE INTO matches VALUES (\(row["number", as: Int.self]), \(row["key", as: Int64.self]))")
        }
    }

    /// Matches rows by id, within the runs that were evidently about the same things: two districts may both count from
    /// 1, and a monthly survey may use its stations' numbers each time.
    private func matchPairs(_ db: Connection) throws {
        let isSameSource: SQL = """
            run_key IN (
                SELECT run_key FROM pairs GROUP BY run_key
                HAVING TOTAL(is_alike) * 2 >= COUNT(is_alike) AND (COUNT(*) = 1
                    OR TOTAL(has_other_date) * 2 <= COUNT(*)))
            """
        // The unrecorded reports may come from any number of files, so each is judged alone.
        let isMatch: SQL =
            sameIDs == .update
            ? "TRUE"
            : "CASE WHEN is_unrecorded THEN is_alike AND NOT has_other_date ELSE NOT is_unrelated AND \(isSameSource) END"
        try db.run(
            "INSERT OR IGNORE INTO matches SELECT number, key FROM pairs WHERE \(isMatch) ORDER BY is_alike DESC, key DESC"
        )
    }
}
