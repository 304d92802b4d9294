import Database
import TrigpointAPI
import TrigpointCommon

// `task_words` and `tasks.area_name_key` are copies, by which the list is searched and sorted.

extension TaskQueries {
    /// A condition for the tasks whose answer or values may tell something about their assignee.
    static let tellsOfAssignee: SQL = "(note <> '' OR attributes <> '{}' OR finding_summary IS NOT NULL)"

    private static let maxWords = 200

    /// Returns the different words of some texts, without case or accents. They are stored.
    static func words(in texts: [String]) -> [String] {
        var seen = Set<String>()
        return texts.flatMap { $0.searchKey.split { !$0.isLetter && !$0.isNumber } }
            .map { String($0.unicodeScalars.prefix(40)) }.filter { seen.insert($0).inserted }
    }

    /// Brings the copies up to date for the tasks that meet a condition.
    func index(where condition: SQL) throws {
        let found: [(key: TaskKey, project: ProjectKey, area: String?, texts: [String])] = try db.rows(
            """
            SELECT key, project_key, name, COALESCE(reference, '') AS reference, attributes,
                (SELECT name_key FROM areas WHERE areas.key = area_key) AS area_name
            FROM tasks WHERE \(condition)
            """
        ) { row in
            let area: String? = try row["area_name"]
            let values = try row.json("attributes", as: [String: String].self).sorted { $0.key < $1.key }.map(\.value)
            return try (row["key"], row["project_key"], area, [row["name"], row["reference"], area ?? ""] + values)
        }
        for (key, project, area, texts) in found {
            try db.run("UPDATE tasks SET area_name_key = \(area) WHERE key = \(key)")
            try db.run("DELETE FROM task_words WHERE task_key = \(key)")
            var rows = InsertBatch()
            for word in Self.words(in: texts).prefix(Self.maxWords) {
                rows.append("INSERT INTO task_words (task_key, word, project_key) VALUES (\(key), \(word), \(project))")
            }
            try db.insert(rows)
        }
    }

    func forgetAssignee(where condition: SQL) throws {
        let keys: [TaskKey] = try db.values(
            """
            UPDATE tasks SET note = '', attributes = '{}', finding_rank = \(FindingRank.unchecked), finding_summary = NULL
            WHERE \(condition) RETURNING key
            """)
        for key in keys { try index(where: "key = \(key)") }
    }
}
