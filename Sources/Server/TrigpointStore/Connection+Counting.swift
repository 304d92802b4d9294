import Database

extension Connection {
    package func count(_ query: SQL, upTo limit: Int) throws -> Int {
        try value("SELECT COUNT(*) FROM (\(query) LIMIT \(limit)) AS found") ?? 0
    }

    package func exists(_ query: SQL) throws -> Bool { try count(query, upTo: 1) > 0 }
}
