/// Finds, among many texts, the few that may contain some words, wherever in them those start and however short they are.
///
/// It compares code points, so fold both sides first. A migration makes its two tables:
///
///     CREATE TABLE texts (key INTEGER PRIMARY KEY, text TEXT NOT NULL) STRICT;
///     CREATE VIRTUAL TABLE grams USING fts5 (
///         text, content = '', columnsize = 0, detail = none, tokenize = 'trigram case_sensitive 1');
public struct SubstringIndex: Sendable {
    private let texts: SQL
    private let grams: SQL

    public init(texts: SQL, grams: SQL) { (self.texts, self.grams) = (texts, grams) }

    public func set(_ text: String, for key: Int64, in db: Connection) throws {
        if let old: String = try db.value("SELECT text FROM \(texts) WHERE key = \(key)") {
            guard !old.utf8.elementsEqual(text.utf8) else { return }
            // FTS5 keeps no copy, and must be told exactly what it was given.
            try db.run("INSERT INTO \(grams) (\(grams), rowid, text) VALUES ('delete', \(key), \(Self.indexed(old)))")
        }
        try db.run(
            """
            INSERT INTO \(texts) (key, text) VALUES (\(key), \(text))
            ON CONFLICT (key) DO UPDATE SET text = excluded.text
            """)
        try db.run("INSERT INTO \(grams) (rowid, text) VALUES (\(key), \(Self.indexed(text)))")
    }

    /// For many new keys, in ascending order. With no other statement in between, FTS5 writes them out together.
    public func add(_ new: [(key: Int64, text: String)], in db: Connection) throws {
        var (plain, indexed) = (Insertions(), Insertions())
        for (key, text) in new {
            plain.append("INSERT INTO \(texts) (key, text) VALUES (\(key), \(text))")
            indexed.append("INSERT INTO \(grams) (rowid, text) VALUES (\(key), \(Self.indexed(text)))")
        }
        try db.insert(plain)
        try db.insert(indexed)
    }

    /// A query for the keys of all texts that contain every word, and of some that only have the words' pieces.
    public func candidates(containing words: [String]) -> SQL {
        // In quotes, nothing is FTS5's syntax but the quote itself.
        let pieces = words.flatMap(Self.trigrams).map { trigram in
            "\"" + String(String.UnicodeScalarView(trigram.flatMap { $0 == "\"" ? [$0, $0] : [$0] })) + "\""
        }
        guard !pieces.isEmpty else { return "SELECT key FROM \(texts)" }
        return "SELECT rowid FROM \(grams) WHERE \(grams) MATCH \(pieces.joined(separator: " "))"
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
