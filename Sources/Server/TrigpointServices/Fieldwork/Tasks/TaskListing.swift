import Database
import TrigpointAPI
import TrigpointCommon

/// Finds a page of tasks without reading them all.
///
/// If some part of the filter has only a few tasks, those are tested and sorted. Otherwise matches are common, and the
/// order's index is walked until the page is full.
struct TaskListing {
    struct Entry {
        let key: TaskKey
        /// What it is sorted by.
        let value: String

        var cursor: String { PageRequest.cursor(of: key.number) + (value.isEmpty ? "" : "~" + value) }
    }

    private struct Part {
        /// A query for the keys of its tasks, which an index answers.
        let keys: SQL
        let test: SQL
    }

    // The indexes of migration 20 serve only these exact expressions.
    static let isUnanswered: SQL = "state IN ('new', 'open', 'returned')"
    static let dueDate: SQL = "COALESCE(due, 'none')"
    private static let personsName: SQL = "(COALESCE(real_name_key, name_key) || ' ' || users.id)"

    private let few: Int
    private let filter: TaskFilter
    private let access: ProjectAccess
    private let db: Connection
    private var parts: [Part] = []
    /// The condition for `filter.concern`, which a partial index may serve.
    private var concern: SQL = "TRUE"

    /// - Parameter few: How many tasks are too many to test and sort.
    init(_ filter: TaskFilter, in access: ProjectAccess, _ db: Connection, at now: Timestamp, few: Int = 2500) throws {
        (self.filter, self.access, self.db, self.few) = (filter, access, db, few)
        if filter.concern == .findings || filter.order == .finding { try access.require(.reviewer) }
        concern = filter.concern.map { Self.condition(for: $0, in: access, at: now) } ?? "TRUE"
        let conditions: [SQL?] = [
            filter.area.map { "area_key = (SELECT key FROM areas WHERE project_key = \(access.key) AND id = \($0))" },
            filter.assignee.map { "assignee_id = (SELECT id FROM users WHERE name_key = \($0.comparisonKey))" },
            access.role == .contributor ? access.visibleTasks : nil, filter.state.map { "state = \($0)" },
            filter.concern.map { _ in concern },
        ]
        parts = conditions.compactMap(\.self).map {
            Part(keys: "SELECT key FROM tasks WHERE project_key = \(access.key) AND \($0)", test: $0)
        }
        guard let search = try filter.search?.validLine("q", maxLength: 200).nonEmpty else { return }
        guard access.role != .contributor else { throw Problem.forbidden("Contributors cannot search the tasks.") }
        let words = TaskQueries.words(in: [search]).sorted { $0.count > $1.count }
        parts += words.prefix(8).map(part(forWord:))
        if words.isEmpty { parts.append(Part(keys: "SELECT key FROM tasks WHERE FALSE", test: "FALSE")) }
    }

    /// Returns up to `page.rowsToFetch` tasks.
    func entries(_ page: PageRequest) throws -> [Entry] {
        let (order, after) = (filter.effectiveOrder, try Self.entry(at: page.cursor))
        if order == .newest, filter.search == nil {
            // Each of these filters has an index in the order of keys.
            let test: SQL = filter.concern == .overdue ? "\(Self.isUnanswered) AND \(unindexed: tests)" : tests
            let keys = filter.concern == nil ? nil : try fewCandidates()
            return try newest(
                where: keys.map(among) ?? "\(access.visibleTasks) AND \(test)", before: after?.key, page.rowsToFetch)
        }
        if let keys = try fewCandidates() { return try sorted(where: among(keys), after: after, page.rowsToFetch) }
        let isMatch: SQL = "\(access.visibleTasks) AND \(unindexed: tests)"
        switch order {
        case .newest: return try newest(where: isMatch, before: after?.key, page.rowsToFetch)
        case .person: return try byPerson(where: isMatch, after: after, page.rowsToFetch)
        case .due, .parcel, .finding:
            let served: SQL =
                switch (order, filter.concern) {
                case (.due, .overdue), (.finding, .findings): concern
                case (.due, .unanswered), (.finding, .unanswered), (.finding, .overdue): Self.isUnanswered
                default: "TRUE"
                }
            return try sorted(where: "\(isMatch) AND \(served)", after: after, page.rowsToFetch)
        }
    }

    func count() throws -> Int {
        let isMatch: SQL = try fewCandidates().map(among) ?? "\(access.visibleTasks) AND \(tests)"
        return try db.count("SELECT 1 FROM tasks WHERE \(isMatch)", upTo: TaskCounts.limit + 1)
    }

    func countByState() throws -> [TaskState: Int] {
        let totals: [(TaskState, Int)] = try db.rows(
            parts.isEmpty
                ? "SELECT state, total FROM task_counts WHERE project_key = \(access.key)"
                : "SELECT \(unindexed: "state") AS state, COUNT(*) AS total FROM tasks WHERE \(access.visibleTasks) AND \(tests) GROUP BY 1"
        ) { try ($0["state"], $0["total"]) }
        return Dictionary(uniqueKeysWithValues: totals)
    }

    private var tests: SQL { .all(parts.map(\.test)) }

    private var sortValue: SQL {
        switch filter.effectiveOrder {
        case .newest: "''"
        case .due: Self.dueDate
        case .parcel: "COALESCE(area_name_key, '')"
        case .finding: "finding_rank"
        case .person: "(SELECT \(Self.personsName) FROM users WHERE users.id = assignee_id)"
        }
    }

    private func among(_ keys: SQL) -> SQL {
        "tasks.key IN (\(keys)) AND \(unindexed: "(\(access.visibleTasks) AND \(tests))")"
    }

    /// Returns a query for the keys of the part with the fewest tasks, if it has few.
    private func fewCandidates() throws -> SQL? {
        var best: (keys: SQL?, count: Int) = (nil, few)
        for part in parts {
            let count = try db.count(part.keys, upTo: best.count)
            if count < best.count { best = (part.keys, count) }
        }
        return best.keys
    }

    private func newest(where condition: SQL, before key: TaskKey?, _ limit: Int, value: String = "") throws -> [Entry]
    {
        try db.values(
            "SELECT key FROM tasks WHERE \(condition) AND key < \(key?.number ?? .max) ORDER BY key DESC LIMIT \(limit)"
        ).map { Entry(key: $0, value: value) }
    }

    /// Reads the rest of the cursor's value and then the later values, so that each query is one range of an index.
    private func sorted(where condition: SQL, after: Entry?, _ limit: Int) throws -> [Entry] {
        let rest =
            try after.map {
                try newest(where: "\(condition) AND \(sortValue) = \($0.value)", before: $0.key, limit, value: $0.value)
            } ?? []
        let isLater: SQL = after.map { "\(sortValue) > \($0.value)" } ?? "TRUE"
        return try rest
            + db.rows(
                "SELECT key, \(sortValue) AS value FROM tasks WHERE \(condition) AND \(isLater) ORDER BY 2, 1 DESC LIMIT \(limit - rest.count)"
            ) { try Entry(key: $0["key"], value: $0["value"]) }
    }

    private func byPerson(where condition: SQL, after: Entry?, _ limit: Int) throws -> [Entry] {
        // A subquery for a value keeps PostgreSQL from joining every task.
        let people: [(id: User.ID, value: String)] = try db.rows(
            """
            SELECT id, \(Self.personsName) AS value FROM users
            WHERE is_guest = 0 AND \(Self.personsName) >= \(after?.value ?? "")
                AND (SELECT 1 FROM tasks WHERE assignee_id = users.id AND \(condition) LIMIT 1) = 1
            ORDER BY \(Self.personsName) LIMIT \(limit + 1)
            """
        ) { try ($0["id"], $0["value"]) }
        var found: [Entry] = []
        for (id, value) in people where found.count < limit {
            found += try newest(
                where: "\(condition) AND assignee_id = \(id)", before: value == after?.value ? after?.key : nil,
                limit - found.count, value: value)
        }
        return found
    }

    /// An enrolled person's name is among the words of their tasks. Other members are found by their accounts.
    private func part(forWord word: String) -> Part {
        let begins: SQL = "word >= \(word) AND word < \(word + "\u{10FFFF}")"
        let isNamed = SQL.any(["name_key", "real_name_key"].map { .column($0, contains: word) })
        let people: SQL = """
            SELECT user_id FROM members WHERE members.project_key = \(access.key) AND enrolled_name_key IS NULL
                AND (SELECT 1 FROM users WHERE users.id = user_id AND \(isNamed)) = 1
            """
        return Part(
            keys: """
                SELECT task_key FROM task_words WHERE project_key = \(access.key) AND \(begins)
                UNION ALL SELECT key FROM tasks WHERE project_key = \(access.key) AND assignee_id IN (\(people))
                """,
            test: """
                ((SELECT 1 FROM task_words WHERE task_key = tasks.key AND \(begins) LIMIT 1) IS NOT NULL
                    OR (\(people) AND user_id = assignee_id) IS NOT NULL)
                """)
    }

    private static func condition(for concern: TaskConcern, in access: ProjectAccess, at now: Timestamp) -> SQL {
        switch concern {
        case .unanswered: isUnanswered
        case .overdue: "\(isUnanswered) AND \(dueDate) < \(access.project.zone.localTime(at: now).date)"
        case .findings: access.showsFindings ? "finding_rank <= \(FindingRank.doubtful)" : "FALSE"
        }
    }

    private static func entry(at cursor: String?) throws -> Entry? {
        guard let scalars = cursor?.unicodeScalars else { return nil }
        let key = try PageRequest(cursor: String(scalars.prefix { $0 != "~" })).cursorNumbers(count: 1)?.first ?? .max
        return Entry(key: TaskKey(key), value: String(scalars.drop { $0 != "~" }.dropFirst()).withoutControlCharacters)
    }
}
