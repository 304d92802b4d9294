import Database
import TrigpointAPI
import TrigpointCommon

// `task_words` and `tasks.area_name_key` are copies, by which the list is searched and sorted.

extension TaskQueries {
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
            SELECT key, project_key, name, reference, assignee_name, assignee_reference, attributes,
                (SELECT name_key FROM areas WHERE areas.key = area_key) AS area_name
            FROM tasks WHERE \(condition)
            """
        ) { row in
            let area: String? = try row["area_name"]
            let values = try row.json("attributes", as: [String: String].self).sorted { $0.key < $1.key }.map(\.value)
            let names: [String?] = try [
                row["name"], row["reference"], row["assignee_name"], row["assignee_reference"], area,
            ]
            return try (row["key"], row["project_key"], area, names.compactMap(\.self) + values)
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
}
