import Database
import TrigpointAPI
import TrigpointCommon
import TrigpointStore

/// A job that removes what erased reports leave in the feed and search indexes. That takes too long to do in the
/// transaction that erases them.
struct FinishErasure: Job {
    static let kind = "finish_erasure"

    let project: ProjectKey
}

extension Store {
    func perform(_ job: FinishErasure) async throws {
        try await dropEmptyFeedCells(inProject: job.project)
        var hasMore = try await writeThenPause { db, _ in try SubstringIndex.reports.compact(starting: true, in: db) }
        while hasMore {
            try Task.checkCancellation()
            hasMore = try await writeThenPause { db, _ in try SubstringIndex.reports.compact(starting: false, in: db) }
        }
    }

    /// Deletes the feed index's cells that hold no report, because a cell reveals that someone once posted there.
    private func dropEmptyFeedCells(inProject project: ProjectKey) async throws {
        let children: Int64 = 1 << (2 * FeedIndex.levelStep)
        for level in stride(from: FeedIndex.leaves.level, to: 0, by: -FeedIndex.levelStep) {
            let contents: SQL =
                level == FeedIndex.leaves.level
                ? "reports WHERE project_key = \(project) AND feed_cell = feed_cells.cell"
                : """
                feed_cells AS finer WHERE project_key = \(project) AND level = \(level + FeedIndex.levelStep)
                    AND finer.cell BETWEEN feed_cells.cell * \(children) AND feed_cells.cell * \(children) + \(children - 1)
                """
            let isEmpty: SQL =
                "project_key = \(project) AND level = \(level) AND NOT EXISTS (SELECT 1 FROM \(contents))"
            let cells: [Int64] = try await read { db in
                try db.values("SELECT cell FROM feed_cells WHERE \(isEmpty)")
            }
            for start in stride(from: 0, to: cells.count, by: 200) {
                let some = Array(cells[start...].prefix(200))
                try await writeThenPause { db, _ in
                    try db.run("DELETE FROM feed_cells WHERE cell IN \(list: some) AND \(isEmpty)")
                }
            }
        }
    }
}
