/// Finds, among many texts, the few that may contain some words, wherever in them those start and however short they are.
///
/// It compares code points, so fold both sides first. A migration makes its two tables:
///
///     CREATE TABLE texts (key INTEGER PRIMARY KEY, text TEXT NOT NULL) STRICT;
///     CREATE VIRTUAL TABLE grams USING fts5 (
///         text, content = '', columnsize = 0, detail = none, tokenize = 'trigram case_sensitive 1');
///
/// On PostgreSQL the second holds each text's trigrams as an array of numbers, with a GIN index.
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

    /// For many new keys, in ascending order. With no other statement in between, FTS5 writes them out together.
    public func add(_ new: [(key: Int64, text: String)], in db: Connection) throws {
        var plain = Insertions()
        for (key, text) in new { plain.append("INSERT INTO \(texts) (key, text) VALUES (\(key), \(text))") }
        try db.insert(plain)
        try index(new, in: db)
    }

    /// A query for the keys of all texts that contain every word, and of some that only have the words' pieces.
    public func candidates(containing words: [String], in db: Connection) -> SQL {
        let trigrams = words.flatMap(Self.trigrams)
        guard !trigrams.isEmpty else { return "SELECT key FROM \(texts)" }
        guard db.driver.dialect == .sqlite else {
            return "SELECT key FROM \(grams) WHERE grams @> \(Self.array(of: trigrams))"
        }
        // In quotes, nothing is FTS5's syntax but the quote itself.
        let pieces = trigrams.map { trigram in
            "\"" + String(String.UnicodeScalarView(trigram.flatMap { $0 == "\"" ? [$0, $0] : [$0] })) + "\""
        }
        return "SELECT rowid FROM \(grams) WHERE \(grams) MATCH \(pieces.joined(separator: " "))"
    }

    /// Does a small part of rewriting the index without the trigrams of removed texts, which FTS5 only marks as deleted.
    ///
    /// - Returns: Whether to call it again.
    public func compact(starting: Bool, in db: Connection) throws -> Bool {
        guard db.driver.dialect == .sqlite else { return false }
        let before: Int = try db.value("SELECT total_changes()") ?? 0
        // A negative number of pages starts a merge of all segments, and a positive one goes on with it.
        try db.run("INSERT INTO \(grams) (\(grams), rank) VALUES ('merge', \(starting ? -200 : 200))")
        return try (db.value("SELECT total_changes()") ?? 0) - before >= 2
    }

    /// From the texts.
    func rebuild(in db: Connection) throws {
        try db.run(
            db.driver.dialect == .sqlite
                ? "INSERT INTO \(grams) (\(grams)) VALUES ('delete-all')" : "DELETE FROM \(grams)")
        var last = Int64.min
        while true {
            let some = try db.rows("SELECT key, text FROM \(texts) WHERE key > \(last) ORDER BY key LIMIT 1000") {
                try (key: $0.next(Int64.self), text: $0.next(String.self))
            }
            guard let end = some.last?.key else { return }
            try index(some, in: db)
            last = end
        }
    }

    private func index(_ new: [(key: Int64, text: String)], in db: Connection) throws {
        var rows = Insertions()
        for (key, text) in new { rows.append(indexing(text, for: key, in: db)) }
        try db.insert(rows)
    }

    /// FTS5 keeps no copy, and must be told exactly what it was given.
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

    /// Each trigram as its FNV-1a hash. This is stored, and so frozen.
    private static func array(of trigrams: some Sequence<some Sequence<Unicode.Scalar>>) -> SQL {
        let hashes = trigrams.map { Int32(bitPattern: $0.reduce(0x811C_9DC5) { ($0 ^ $1.value) &* 0x100_0193 }) }
        return "CAST(\("{" + Set(hashes).map(String.init).joined(separator: ",") + "}") AS integer[])"
    }

    private static let gap: Unicode.Scalar = "\u{1}"

    /// The text, and then the text with gaps: the trigrams of `·a·b·` stand for the words `a`, `ab` and `b`.
    /// This is stored, and so frozen.
    private static func indexed(_ text: String) -> String {
        var indexed = text.unicodeScalars
        for scalar in text.unicodeScalars {
            indexed.append(gap)
            indexed.append(scalar)
        }
        indexed.append(gap)
        return String(indexed)
    }

    private static func trigrams(of word: String) -> [[Unicode.Scalar]] {
        let scalars = Array(word.unicodeScalars)
        return switch scalars.count {
        case 0: []
        case 1: [[gap, scalars[0], gap]]
        case 2: [[scalars[0], gap, scalars[1]]]
        // Those in between would cost as much again, and rule out little more.
        default:
            (stride(from: 0, to: scalars.count - 3, by: 2) + [scalars.count - 3]).map { Array(scalars[$0..<$0 + 3]) }
        }
    }
}
