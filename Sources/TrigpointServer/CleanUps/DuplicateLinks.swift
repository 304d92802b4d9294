import Database
import TrigpointAPI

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
    /// Drops stale links, points each chain at its end, and makes the oldest report of a cycle its original.
    func repairDuplicates(in access: ProjectAccess) throws {
        try run("UPDATE reports SET duplicate_of = NULL WHERE \(access.hasStaleOriginal)")
        let indirect: [Int64] = try rows("SELECT key FROM reports WHERE \(access.hasIndirectOriginal)") {
            try $0.next()
        }
        for key in indirect {
            let end = try endOfLinks(from: key)
            try run("UPDATE reports SET duplicate_of = \(end) WHERE key = \(key)")
            try run("UPDATE reports SET duplicate_of = NULL WHERE key = \(end)")
        }
    }

    private func endOfLinks(from start: Int64) throws -> Int64 {
        var (way, last) = ([start], start)
        while let next: Int64 = try value(
            "SELECT duplicate_of FROM reports WHERE key = \(last) AND duplicate_of IS NOT NULL")
        {
            if let index = way.firstIndex(of: next) { return way[index...].min() ?? next }
            way.append(next)
            last = next
        }
        return last
    }
}
