/// A trigram index for substring search. It finds the texts that may contain given words, however short the words are
/// and wherever they start.
///
/// It compares code points, so fold case and accents in both texts and words first. A migration creates its two tables:
///
///     CREATE TABLE texts (key INTEGER PRIMARY KEY, text TEXT NOT NULL) STRICT;
///     CREATE VIRTUAL TABLE grams USING fts5 (
///         text, content = '', columnsize = 0, detail = none, tokenize = 'trigram case_sensitive 1');
///
/// On PostgreSQL, the second table holds each text's trigrams as an array of numbers, with a GIN index.
public struct SubstringIndex: Sendable {
    let texts: SQL
    let grams: SQL

    public init(texts: SQL, grams: SQL) { (self.texts, self.grams) = (texts, grams) }

    public func set(_ text: String, for key: Int64, in db: Connection) throws {
        if let old: String = try db.value("SELECT text FROM \(texts) WHERE key = \(key)") {
            guard !old.utf8.elementsEqual(text.utf8) else { return }
            try unindex(old, for: key, in: db)
        }
        try db.run(
            """
            INSERT INTO \(texts) (key, text) VALUES (\(key), \(text))
            ON CONFLICT (key) DO UPDATE SET text = excluded.text
            """)
        try db.run(indexing(text, for: key, in: db))
    }

    public func remove(_ key: Int64, in db: Connection) throws {
        guard let old: String = try db.value("SELECT text FROM \(texts) WHERE key = \(key)") else { return }
        try unindex(old, for: key, in: db)
        try db.run("DELETE FROM \(texts) WHERE key = \(key)")
    }

    /// Adds many new texts, in ascending order of key. FTS5 writes them in one batch, as no other statement comes
    /// between.
    public func add(_ new: [(key: Int64, text: String)], in db: Connection) throws {
        var plain = InsertBatch()
        for (key, text) in new { plain.append("INSERT INTO \(texts) (key, text) VALUES (\(key), \(text))") }
        try db.insert(plain)
        try index(new, in: db)
    }

    /// Returns a query for the keys of all texts that contain every word. It can include false positives, which have
    /// the words' trigrams but not the words.
    public func candidates(containing words: [String], in db: Connection) -> SQL {
        let trigrams = words.flatMap(Self.trigrams)
        guard !trigrams.isEmpty else { return "SELECT key FROM \(texts)" }
        guard db.driver.dialect == .sqlite else {
            return "SELECT key FROM \(grams) WHERE grams @> \(Self.array(of: trigrams))"
        }
        // Inside double quotes, FTS5 treats no character as syntax except the quote itself.
        let pieces = trigrams.map { trigram in
            "\"" + String(String.UnicodeScalarView(trigram.flatMap { $0 == "\"" ? [$0, $0] : [$0] })) + "\""
        }
        return "SELECT rowid FROM \(grams) WHERE \(grams) MATCH \(pieces.joined(separator: " "))"
    }

    /// Runs one small step of a merge that purges the trigrams of removed texts, which FTS5 only marks as deleted.
    ///
    /// - Returns: Whether to call it again.
    public func compact(starting: Bool, in db: Connection) throws -> Bool {
        guard db.driver.dialect == .sqlite else { return false }
        let before: Int = try db.value("SELECT total_changes()") ?? 0
        // A negative number of pages starts a merge of all segments, and a positive one continues it.
        try db.run("INSERT INTO \(grams) (\(grams), rank) VALUES ('merge', \(starting ? -40 : 40))")
        return try (db.value("SELECT total_changes()") ?? 0) - before >= 2
    }

    /// Rebuilds the trigram index from the table of texts.
    func rebuild(in db: Connection) throws {
        try db.run(
            db.driver.dialect == .sqlite
                ? "INSERT INTO \(grams) (\(grams)) VALUES ('delete-all')" : "DELETE FROM \(grams)")
        var last = Int64.min
        while true {
            let batch = try db.rows("SELECT key, text FROM \(texts) WHERE key > \(last) ORDER BY key LIMIT 1000") {
                try (key: $0["key", as: Int64.self], text: $0["text", as: String.self])
            }
            guard let end = batch.last?.key else { return }
            try index(batch, in: db)
            last = end
        }
    }

    private func index(_ new: [(key: Int64, text: String)], in db: Connection) throws {
        var rows = InsertBatch()
        for (key, text) in new { rows.append(indexing(text, for: key, in: db)) }
        try db.insert(rows)
    }

    /// Removes a text's trigrams. FTS5 stores no copy of the text, so it needs exactly the text that was indexed.
    private func unindex(_ text: String, for key: Int64, in db: Connection) throws {
        try db.run(
            db.driver.dialect == .sqlite
                ? "INSERT INTO \(grams) (\(grams), rowid, text) VALUES ('delete', \(key), \(Self.indexed(text)))"
                : "DELETE FROM \(grams) WHERE key = \(key)")
    }

    private func indexing(_ text: String, for key: Int64, in db: Connection) -> SQL {
        let indexed = Self.indexed(text)
        if db.driver.dialect == .sqlite { return "INSERT INTO \(grams) (rowid, text) VALUES (\(key), \(indexed))" }
        let scalars = Array(indexed.unicodeScalars)
        let trigrams = scalars.indices.dropLast(2).lazy.map { scalars[$0..<$0 + 3] }
        return "INSERT INTO \(grams) (key, grams) VALUES (\(key), \(Self.array(of: trigrams)))"
    }

    /// Returns a PostgreSQL array of the trigrams' FNV-1a hashes. They are stored, so the hash must never change.
    private static func array(of trigrams: some Sequence<some Sequence<Unicode.Scalar>>) -> SQL {
        let hashes = trigrams.map { Int32(bitPattern: $0.reduce(0x811C_9DC5) { ($0 ^ $1.value) &* 0x100_0193 }) }
        return "CAST(\("{" + Set(hashes).map(String.init).joined(separator: ",") + "}") AS integer[])"
    }

    private static let separator: Unicode.Scalar = "\u{1}"

    /// Returns the text, followed by a copy with separators, so that short words have trigrams too: those of `·a·b·`
    /// stand for `a`, `ab` and `b`. The trigrams are stored, so this format must never change.
    private static func indexed(_ text: String) -> String {
        var indexed = text.unicodeScalars
        for scalar in text.unicodeScalars {
            indexed.append(separator)
            indexed.append(scalar)
        }
        indexed.append(separator)
        return String(indexed)
    }

    private static func trigrams(of word: String) -> [[Unicode.Scalar]] {
        let scalars = Array(word.unicodeScalars)
        return switch scalars.count {
        case 0: []
        case 1: [[separator, scalars[0], separator]]
        case 2: [[scalars[0], separator, scalars[1]]]
        // Use every second trigram. The others would double the cost, and rule out few more texts.
        default:
            (stride(from: 0, to: scalars.count - 3, by: 2) + [scalars.count - 3]).map { Array(scalars[$0..<$0 + 3]) }
        }
    }
}
