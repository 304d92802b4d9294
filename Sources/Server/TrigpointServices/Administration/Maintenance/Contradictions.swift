import Database
import TrigpointAPI

// A contradiction is a report that breaks a rule about duplicates or tasks. Stores from earlier releases can hold some.

extension IntegrityQueries {
    private static let maxListed = 20

    /// Returns a message for each contradiction, up to `maxListed` per project and rule.
    package func contradictions() throws -> [String] {
        // While statuses are being changed, the reports that have the former ones only seem to break the rules.
        try db.projects.systemAccessToAll(where: .isWholeProject).filter { $0.pending.statuses == nil }.flatMap {
            access in
            let rules: [(condition: SQL, complaint: String)] =
                [
                    (access.hasStaleOriginal, "names an original, but its status does not mean duplicate"),
                    (access.hasIndirectOriginal, "is a duplicate of itself or of another duplicate"),
                ]
                + TaskState.decided.map {
                    (access.contradicts(taskThatIs: $0), "has a status that its \($0) task rules out")
                }
            return try rules.flatMap { try describe(reportsWhere: $0.condition, in: access, $0.complaint) }
        }
    }

    package func repairContradictions(in access: ProjectAccess, at now: Timestamp) throws {
        guard access.pending.statuses == nil else { return }
        try db.duplicates.repair(in: access)
        try db.tasks.repairReports(in: access, at: now)
    }

    private func describe(reportsWhere condition: SQL, in access: ProjectAccess, _ complaint: String) throws -> [String]
    {
        let ids: [Report.ID] = try db.values(
            "SELECT id FROM reports WHERE \(condition) ORDER BY \(unindexed: "key") LIMIT \(Self.maxListed + 1)"
        )
        return ids.enumerated().map { index, id in
            index < Self.maxListed
                ? "contradiction: report \(id) of \(access.project.slug) \(complaint)"
                : "contradiction: more reports of \(access.project.slug) have the same fault"
        }
    }
}
