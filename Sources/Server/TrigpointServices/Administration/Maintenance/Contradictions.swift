import Database
import TrigpointAPI

// Reports whose rows break a rule about duplicates or tasks. Earlier releases could store such rows.

extension IntegrityQueries {
    private static let maxNamed = 20

    /// A line for each such report, up to a limit for each project and rule.
    package func contradictions() throws -> [String] {
        try projectKeys().compactMap(db.projects.systemAccess).flatMap { access in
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
        try db.duplicates.repair(in: access)
        try db.tasks.repairReports(in: access, at: now)
    }

    private func describe(reportsWhere condition: SQL, in access: ProjectAccess, _ complaint: String) throws -> [String]
    {
        let ids: [Report.ID] = try db.values(
            "SELECT id FROM reports WHERE \(condition) ORDER BY \(unindexed: "key") LIMIT \(Self.maxNamed + 1)"
        )
        return ids.enumerated().map { index, id in
            index < Self.maxNamed
                ? "contradiction: report \(id) of \(access.project.slug) \(complaint)"
                : "contradiction: more reports of \(access.project.slug) have the same fault"
        }
    }
}
