import Database
import Recognition
import Synchronization
import TrigpointAPI
import TrigpointCommon

/// Keeps projects' picture vectors in memory, up to a limit. Those beyond it are read again for each search.
///
/// A vector never changes, and a new one has a higher key, so only new ones need reading. That of an erased report may
/// stay here, but is never scored.
final class VectorCache: Sendable {
    struct Chunk: Sendable {
        var table = VectorTable()
        var rows: [(key: Int64, report: Int64)] = []
    }

    private struct Entry {
        let project: Project.ID
        var chunks: [Chunk] = []
        var lastUse = ContinuousClock.now
    }

    private let chunkSize: Int
    private let maxChunks: Int
    private let entries = Mutex<[ProjectKey: Entry]>([:])

    init(byteLimit: Int, chunkSize: Int = 2048) {
        (self.chunkSize, maxChunks) = (chunkSize, byteLimit / (chunkSize * (PictureVector.length + 20)))
    }

    /// Visits all of a project's vectors. Call it only in a read.
    func forEachBatch(in access: ProjectAccess, _ db: Connection, _ visit: ([Chunk]) throws -> Void) throws {
        let kept = entries.withLock { $0[access.key] }
        var chunks = kept?.project == access.project.id ? kept?.chunks ?? [] : []
        // What has been read is kept even if the read is stopped, so that the next try gets further.
        defer { keep(Entry(project: access.project.id, chunks: chunks), for: access.key) }
        var last = chunks.last?.rows.last?.key ?? 0
        var open = chunks.last.map { $0.rows.count < chunkSize } == true ? chunks.removeLast() : Chunk()
        let full = chunks
        while true {
            try db.forEachRow(
                """
                SELECT key, report_key, vector FROM picture_vectors WHERE project_key = \(access.key) AND key > \(last)
                ORDER BY key LIMIT \(chunkSize - open.rows.count)
                """
            ) { row in
                let (key, report, text): (Int64, Int64, String) = try (row["key"], row["report_key"], row["vector"])
                open.table.append(
                    PictureVector(base64: text) ?? PictureVector(Array(repeating: 0, count: PictureVector.length)))
                open.rows.append((key, report))
                last = key
            }
            if chunks.count < maxChunks, !open.rows.isEmpty { chunks.append(open) }
            try visit([open])
            guard open.rows.count == chunkSize else { break }
            open = Chunk()
        }
        try visit(full)
    }

    private func keep(_ entry: Entry, for project: ProjectKey) {
        entries.withLock { entries in
            entries[project] = entry
            while entries.values.reduce(0, { $0 + $1.chunks.count }) > maxChunks,
                let oldest = entries.filter({ $0.key != project }).min(by: { $0.value.lastUse < $1.value.lastUse })
            {
                entries[oldest.key] = nil
            }
        }
    }
}
