import Database
import TrigpointAPI
import TrigpointCommon

// Two rules hold for `duplicate_of`: it is set only while the report's status means duplicate, and it never points to a
// report that has `duplicate_of` set itself.

extension ProjectAccess {
    /// A condition on `reports` that matches those that point to an original, but whose status does not mean duplicate.
    var hasStaleOriginal: SQL {
        """
        reports.duplicate_of IS NOT NULL AND \(unindexed: "reports.project_key") = \(key)
            AND NOT COALESCE(reports.status IN \(list: project.settings.statuses(meaning: .duplicate)), FALSE)
        """
    }

    /// A condition on `reports` that matches those whose original points to an original too: a chain or a cycle.
    var hasIndirectOriginal: SQL {
        """
        reports.duplicate_of IS NOT NULL AND \(unindexed: "reports.project_key") = \(key) AND EXISTS (
            SELECT 1 FROM reports AS original WHERE original.key = reports.duplicate_of AND original.duplicate_of IS NOT NULL)
        """
    }
}

extension Connection {
    var duplicates: DuplicateQueries { DuplicateQueries(db: self) }
}

/// The queries for merged reports.
struct DuplicateQueries {
    let db: Connection

    /// Drops stale links, points each chain at its end, and makes the oldest report of a cycle its original.
    func repair(in access: ProjectAccess) throws {
        try db.reportWriter.setOriginal(nil, ofReportsWhere: access.hasStaleOriginal)
        let indirect: [ReportKey] = try db.values("SELECT key FROM reports WHERE \(access.hasIndirectOriginal)")
        for key in indirect {
            let end = try endOfChain(from: key)
            try db.reportWriter.setOriginal(end, ofReportsWhere: "key = \(key)")
            try db.reportWriter.setOriginal(nil, ofReportsWhere: "key = \(end)")
        }
    }

    private func endOfChain(from start: ReportKey) throws -> ReportKey {
        var (visited, last) = ([start], start)
        while let next: ReportKey = try db.value(
            "SELECT duplicate_of FROM reports WHERE key = \(last) AND duplicate_of IS NOT NULL")
        {
            if let index = visited.firstIndex(of: next) { return visited[index...].min() ?? next }
            visited.append(next)
            last = next
        }
        return last
    }
}
