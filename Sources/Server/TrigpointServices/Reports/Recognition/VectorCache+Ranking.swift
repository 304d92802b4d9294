import Database
import Dispatch
import Recognition
import Synchronization

extension VectorCache {
    struct Hit: Sendable {
        let score: Float
        /// The keys of the vector and of its report.
        let key, report: Int64
    }

    /// Returns the best photo of each of the best reports. Only the allowed reports' photos are scored.
    func best(
        by direction: [Float], from minScore: Float, among allowed: ReportKeySet, _ limit: Int,
        in access: ProjectAccess,
        _ db: Connection
    ) throws -> [Hit] {
        let query = VectorTable.Query(direction)
        let leaders = Mutex(Leaders(limit: limit, threshold: minScore))
        try forEachBatch(in: access, db) { chunks in
            try db.checkCancellation()
            DispatchQueue.concurrentPerform(iterations: chunks.count) { index in
                let (chunk, threshold) = (chunks[index], leaders.withLock { $0.threshold })
                let rows = chunk.rows.indices.filter { allowed.contains(chunk.rows[$0].report) }
                let hits = zip(rows, chunk.table.scores(ofRows: rows, for: query)).compactMap { row, score in
                    score >= threshold
                        ? Hit(score: score, key: chunk.rows[row].key, report: chunk.rows[row].report) : nil
                }
                leaders.withLock { $0.add(hits) }
            }
        }
        return leaders.withLock { $0.hits }
    }
}

private struct Leaders {
    let limit: Int
    /// The least score that can still get a place.
    var threshold: Float
    /// The best first, with one for each report.
    var hits: [VectorCache.Hit] = []

    mutating func add(_ more: [VectorCache.Hit]) {
        guard !more.isEmpty else { return }
        var seen = Set<Int64>()
        let sorted = (hits + more).sorted { ($0.score, $0.key) > ($1.score, $1.key) }
        hits = Array(sorted.filter { seen.insert($0.report).inserted }.prefix(limit))
        if hits.count == limit { threshold = hits[limit - 1].score }
    }
}
