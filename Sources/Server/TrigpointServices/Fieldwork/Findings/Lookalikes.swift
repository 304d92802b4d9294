import Cryptography
import Database
import Imaging
import SystemSupport
import TrigpointAPI
import TrigpointCommon
import TrigpointStore

/// Indexes the photos of a store from before likenesses, a few at a time.
struct IndexPictures: Job {
    static let kind = "index_pictures"
    /// The last hash that is done.
    let after: String
}

/// Finds the photos that look alike, though one may be resized, mirrored, turned or cropped.
///
/// Every photo is indexed. One is compared with the index only where findings are wanted, and only once: a photo that
/// is indexed later finds the pair from its own side.
struct Lookalikes: Sendable {
    /// The most matches of a code that are read, so that a picture that was sent very often stays cheap.
    private static let maxCandidates = 5000
    private static let maxPairs = 100
    private static let threads = BlockingPool(label: "lookalikes", threads: 2)

    let store: Store
    let renderer: Renderer

    func perform(_ job: IndexPictures) async throws {
        let hashes: [SHA256Digest] = try await store.read {
            try $0.values("SELECT DISTINCT sha256 FROM photos WHERE sha256 > \(job.after) ORDER BY sha256 LIMIT 50")
        }
        for hash in hashes {
            // One damaged photo must not stop the others. It is tried again when its findings are asked for.
            do { try await index(hash) } catch { try Task.checkCancellation() }
        }
        guard let last = hashes.last else { return }
        try await store.write { db, now in try db.jobs.enqueue(IndexPictures(after: last.description), at: now) }
    }

    /// Indexes a photo unless it cannot be rendered, and compares it if asked to or if its project shows findings.
    func index(_ hash: SHA256Digest, comparing: Bool = false) async throws {
        let (isIndexed, needsComparing) = try await store.read { db in
            let isBroken: SQL = "SELECT 1 FROM originals WHERE sha256 = \(hash) AND render_failure IS NOT NULL"
            let wasCompared: Bool? = try db.value("SELECT was_compared FROM likenesses WHERE sha256 = \(hash)")
            guard wasCompared != true, try !db.exists(isBroken) else { return (true, false) }
            return (wasCompared != nil, try comparing || Self.hasFindings(hash, db))
        }
        guard !isIndexed || needsComparing else { return }
        let square = try await renderer.greySquare(of: hash)
        let described = square.flatMap(Likeness.describing)
        if !isIndexed {
            try await store.write { db, _ in
                guard try db.originals.isUsed(hash),
                    try db.run(
                        """
                        INSERT INTO likenesses (sha256, waves, was_compared)
                        VALUES (\(hash), \(described?.likeness.base64), \(described == nil)) ON CONFLICT DO NOTHING
                        """) == 1
                else { return }
                for code in described?.codes ?? [] {
                    try db.run("INSERT INTO likeness_codes (code, sha256) VALUES (\(code), \(hash))")
                }
            }
        }
        if needsComparing, described != nil, let square { try await compare(hash, square) }
    }

    private func compare(_ hash: SHA256Digest, _ square: GreySquare) async throws {
        let search = try await Self.threads.run { LikenessSearch(in: square) }
        let candidates: [(hash: SHA256Digest, code: Int, waves: String)] = try await store.read { db in
            try db.rows(
                """
                SELECT sha256, code, (SELECT waves FROM likenesses WHERE likenesses.sha256 = likeness_codes.sha256) AS waves
                FROM likeness_codes WHERE code IN \(list: search.codes) AND \(unindexed: "sha256") <> \(hash)
                LIMIT \(Self.maxCandidates)
                """
            ) { try ($0["sha256"], $0["code"], $0["waves"]) }
        }
        let matches = try await Self.threads.run {
            Array(
                Dictionary(grouping: candidates, by: \.hash).lazy.filter { _, found in
                    Likeness(base64: found[0].waves).map { search.matches($0, foundBy: found.map(\.code)) } ?? false
                }.map(\.key).prefix(Self.maxPairs))
        }
        try await store.write { db, now in
            guard try db.run("UPDATE likenesses SET was_compared = 1 WHERE sha256 = \(hash) AND was_compared = 0") == 1,
                !matches.isEmpty
            else { return }
            for pair: SQL in ["\(hash), sha256", "sha256, \(hash)"] {
                try db.run(
                    """
                    INSERT INTO lookalikes (sha256, other_sha256) SELECT \(pair) FROM likenesses
                    WHERE sha256 IN \(list: matches) ON CONFLICT DO NOTHING
                    """)
            }
            // An answer may have been checked before the photo that it copies was indexed.
            try db.tasks.checkAgain(
                where: """
                    key IN (SELECT task_key FROM photos JOIN reports ON reports.key = report_key WHERE sha256 IN \(list: matches))
                    """, at: now)
        }
    }

    private static func hasFindings(_ hash: SHA256Digest, _ db: Connection) throws -> Bool {
        let projects: [ProjectKey] = try db.values(
            "SELECT project_key FROM photos JOIN reports ON key = report_key WHERE sha256 = \(hash) LIMIT 10")
        return try Set(projects).contains { try db.projects.systemAccess($0)?.project.has(.findings) == true }
    }
}
