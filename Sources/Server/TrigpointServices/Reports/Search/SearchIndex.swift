import Database
import TrigpointAPI
import TrigpointCommon
import TrigpointStore

// What is kept for finding reports. None of it depends on the forms or on who may see what, so changing those takes
// effect at once: `SubstringIndex.reports` only proposes reports, and `Search` then checks each for its caller.

/// A row of `report_values`: a field's value, an entry of its list, or a photo's file name.
struct IndexedValue {
    /// Stands for file names. No field can have this key.
    static let fileName = "/"

    let field: String
    let text: String
    /// Text is read as these too, because its field may become one of numbers or dates later.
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

    /// A made-up word that stands for one value of one field in one project.
    ///
    /// With these among a report's words, the one index answers words and filters together. It is a hash (FNV-1a)
    /// spelt as three rare letters, which make a single trigram. It is stored, as `searchKey` is.
    static func mark(project: ProjectKey, field: String, value: String) -> String {
        let hash = "\(project)/\(field)/\(value)".utf8.reduce(0xCBF2_9CE4_8422_2325 as UInt64) {
            ($0 ^ UInt64($1)) &* 0x100_0000_01B3
        }
        let letters = [0, 15, 30].compactMap { (shift: UInt64) in
            Unicode.Scalar(0x20000 + UInt32(hash >> shift & 0x7FFF))
        }
        return String(String.UnicodeScalarView(letters))
    }

    fileprivate func marks(project: ProjectKey) -> [String] {
        guard field != Self.fileName else { return [] }
        return Set([text, number.map { FieldValue.number($0).description }, day?.description].compactMap(\.self))
            .sorted().map { Self.mark(project: project, field: field, value: $0) }
    }
}

/// What `reports.search_text` holds.
func searchText(title: String, description: String, town: String?) -> String {
    [title, description, town ?? ""].filter { !$0.isEmpty }.joined(separator: " ").searchKey
}

/// All that the index is to hold of one report.
struct IndexEntry: Sendable {
    let key: ReportKey
    let text: String
    /// For `SubstringIndex.reports`.
    let words: String
    private let project: ProjectKey
    private let values: [IndexedValue]

    static let columns: SQL = "key, project_key, title, description, town, fields"

    init(row: inout Row, _ db: Connection) throws {
        let (key, project): (ReportKey, ProjectKey) = try (row.next(), row.next())
        text = try searchText(title: row.next(), description: row.next(), town: row.next())
        let fileNames = try db.rows(
            "SELECT file_name FROM photos WHERE report_key = \(key) AND file_name IS NOT NULL ORDER BY ordinal"
        ) {
            try IndexedValue(field: IndexedValue.fileName, text: $0.next(String.self).searchKey)
        }
        values =
            try row.nextFields().sorted { $0.key < $1.key }.flatMap {
                IndexedValue.all(in: $1, field: $0)
            } + fileNames
        words = ([text] + values.map(\.text) + values.flatMap { $0.marks(project: project) }).joined(separator: " ")
        (self.key, self.project) = (key, project)
    }

    func addValues(to rows: inout Insertions) {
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
    /// Indexes what is stored of a report and its photos, for `ReportWriter`. Returns the text for `search_text`.
    func index(report key: ReportKey) throws -> String? {
        let entries = try db.rows("SELECT \(IndexEntry.columns) FROM reports WHERE key = \(key)") {
            try IndexEntry(row: &$0, db)
        }
        guard let entry = entries.first else { return nil }
        var values = Insertions()
        entry.addValues(to: &values)
        try db.run("DELETE FROM report_values WHERE report_key = \(key)")
        try db.insert(values)
        try SubstringIndex.reports.set(entry.words, for: key.number, in: db)
        return entry.text
    }

    /// Indexes some of the reports that a migration has listed. False when none was left.
    func indexWaitingReports() throws -> Bool {
        let keys: [ReportKey] = try db.values("SELECT report_key FROM reports_to_index ORDER BY report_key LIMIT 1000")
        guard let last = keys.last else { return false }
        for key in keys { try db.reportWriter.updateSearchIndex(for: key) }
        try db.run("DELETE FROM reports_to_index WHERE report_key <= \(last)")
        return true
    }
}
