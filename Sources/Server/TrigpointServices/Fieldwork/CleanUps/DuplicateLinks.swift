import Database
import TrigpointAPI
import TrigpointCommon

// A report names an original only while its status means duplicate, and an original names none itself.

extension ProjectAccess {
    /// A condition on `reports` for those that name an original, although they are no duplicate.
    var hasStaleOriginal: SQL {
        """
        reports.duplicate_of IS NOT NULL AND \(unindexed: "reports.project_key") = \(key)
            AND NOT COALESCE(reports.status IN \(list: project.settings.statuses(meaning: .duplicate)), FALSE)
        """
    }

    /// A condition on `reports` for those whose original names an original too, which may be the report itself.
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
            let end = try endOfLinks(from: key)
            try db.reportWriter.setOriginal(end, ofReportsWhere: "key = \(key)")
            try db.reportWriter.setOriginal(nil, ofReportsWhere: "key = \(end)")
        }
    }

    private func endOfLinks(from start: ReportKey) throws -> ReportKey {
        var (way, last) = ([start], start)
        while let next: ReportKey = try db.value(
            "SELECT duplicate_of FROM reports WHERE key = \(last) AND duplicate_of IS NOT NULL")
        {
            if let index = way.firstIndex(of: next) { return way[index...].min() ?? next }
            way.append(next)
            last = next
        }
        return last
    }
}
