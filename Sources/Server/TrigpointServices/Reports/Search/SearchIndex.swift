import Database
import TrigpointAPI
import TrigpointCommon
import TrigpointStore

// The data that is stored for search. None of it depends on forms or permissions, so changes to those take effect at
// once: `SubstringIndex.reports` only finds candidates, and `Search` checks each for its caller.

/// A row of `report_values`: a field's value, an entry of its list, a photo's file name or writing, or a document's words.
struct IndexedValue {
    /// The `field` of file names, writing and documents, which only members may search. No real field can have this key.
    static let ofPhotos = "/"

    let field: String
    let text: String
    /// Text is also parsed as a number and a date, because its field may be changed to one of those kinds later.
    var number: Double?
    var day: CalendarDate?

    static func all(in value: FieldValue, field: String) -> [IndexedValue] {
        if case .list(let list) = value { return list.flatMap { all(in: .text($0), field: field) } }
        var indexed = IndexedValue(field: field, text: value.description.searchKey)
        if case .number(let number) = value {
            indexed.number = number
        } else if indexed.text.utf8.count <= 40 {
            (indexed.number, indexed.day) = (try? Double(typed: indexed.text), try? CalendarDate(typed: indexed.text))
        }
        return [indexed]
    }

    /// Returns a synthetic word that stands for one value of one field in one project.
    ///
    /// Indexing these with a report's words lets one index answer searches and filters together. The word is an FNV-1a
    /// hash written as three rare letters, which form one trigram. It is stored, so the algorithm must not change.
    static func token(project: ProjectKey, field: String, value: String) -> String {
        let hash = "\(project)/\(field)/\(value)".utf8.reduce(0xCBF2_9CE4_8422_2325 as UInt64) {
            ($0 ^ UInt64($1)) &* 0x100_0000_01B3
        }
        let letters = [0, 15, 30].compactMap { (shift: UInt64) in
            Unicode.Scalar(0x20000 + UInt32(hash >> shift & 0x7FFF))
        }
        return String(String.UnicodeScalarView(letters))
    }

    fileprivate func tokens(project: ProjectKey) -> [String] {
        guard field != Self.ofPhotos else { return [] }
        return Set([text, number.map { FieldValue.number($0).description }, day?.description].compactMap(\.self))
            .sorted().map { Self.token(project: project, field: field, value: $0) }
    }
}

/// Returns the value for `reports.search_text`.
func searchText(title: String, description: String, town: String?) -> String {
    [title, description, town ?? ""].filter { !$0.isEmpty }.joined(separator: " ").searchKey
}

/// Everything that the search index stores for one report.
struct IndexEntry: Sendable {
    let key: ReportKey
    let text: String
    /// The text for `SubstringIndex.reports`.
    let words: String
    private let project: ProjectKey
    private let values: [IndexedValue]

    static let columns: SQL = "key, project_key, title, description, town, fields"

    init(row: inout Row, _ db: Connection) throws {
        let (key, project): (ReportKey, ProjectKey) = try (row["key"], row["project_key"])
        text = try searchText(title: row["title"], description: row["description"], town: row["town"])
        let texts =
            try db.rows(
                """
                SELECT file_name, photo_writing.text FROM photos LEFT JOIN photo_writing ON photo_id = photos.id
                WHERE report_key = \(key) ORDER BY ordinal
                """
            ) { row in
                try [row["file_name", as: String?.self]?.searchKey, row["text", as: String?.self].map(Self.searchable)]
            }.joined().compactMap(\.self)
            + db.values("SELECT words FROM report_documents WHERE report_key = \(key) ORDER BY id", as: String.self)
        values =
            try row.fields().sorted { $0.key < $1.key }.flatMap {
                IndexedValue.all(in: $1, field: $0)
            } + texts.map { IndexedValue(field: IndexedValue.ofPhotos, text: $0) }
        words = ([text] + values.map(\.text) + values.flatMap { $0.tokens(project: project) }).joined(separator: " ")
        (self.key, self.project) = (key, project)
    }

    /// Adds each line without its spaces and punctuation, because people type a plate or a serial number as one word.
    /// Where there are digits, it also adds the line with 0 and 1 for the letters that they are misread as.
    private static func searchable(writing: String) -> String {
        let lines = writing.split(separator: "\n").map { String($0).searchKey }
        let joined = lines.map { $0.filter { $0.isLetter || $0.isNumber } }
        let asDigits = joined.filter { $0.contains(where: \.isNumber) }.map {
            $0.replacing(/o(?=\d)/, with: "0").replacing(/[il](?=\d)/, with: "1")
        }
        return (lines + Set(joined + asDigits).subtracting(lines).sorted()).joined(separator: " ")
    }

    func addValues(to rows: inout InsertBatch) {
        for (ordinal, value) in values.enumerated() {
            rows.append(
                """
                INSERT INTO report_values (report_key, ordinal, project_key, field, text, number, day)
                VALUES (\(key), \(ordinal), \(project), \(value.field), \(value.text), \(value.number), \(value.day))
                """)
        }
    }
}

extension SearchQueries {
    /// Indexes a stored report and its photos' names and writing, for `ReportWriter`. Returns the text for `search_text`.
    func index(report key: ReportKey) throws -> String? {
        let entries = try db.rows("SELECT \(IndexEntry.columns) FROM reports WHERE key = \(key)") {
            try IndexEntry(row: &$0, db)
        }
        guard let entry = entries.first else { return nil }
        var values = InsertBatch()
        entry.addValues(to: &values)
        try db.run("DELETE FROM report_values WHERE report_key = \(key)")
        try db.insert(values)
        try SubstringIndex.reports.set(entry.words, for: key.number, in: db)
        return entry.text
    }

    /// Indexes reports that have no entry yet.
    package func index(newReports keys: [ReportKey]) throws {
        try add(
            db.rows("SELECT \(IndexEntry.columns) FROM reports WHERE key IN \(list: keys) ORDER BY key") {
                try IndexEntry(row: &$0, db)
            })
    }

    func add(_ entries: [IndexEntry]) throws {
        var values = InsertBatch()
        for entry in entries { entry.addValues(to: &values) }
        try db.insert(values)
        try SubstringIndex.reports.add(entries.map { ($0.key.number, $0.words) }, in: db)
    }

    /// Indexes one batch of the reports that a migration has queued. Returns false if none was left.
    func indexWaitingReports() throws -> Bool {
        let keys: [ReportKey] = try db.values("SELECT report_key FROM reports_to_index ORDER BY report_key LIMIT 1000")
        guard let last = keys.last else { return false }
        for key in keys { try db.reportWriter.updateSearchIndex(for: key) }
        try db.run("DELETE FROM reports_to_index WHERE report_key <= \(last)")
        return true
    }
}
