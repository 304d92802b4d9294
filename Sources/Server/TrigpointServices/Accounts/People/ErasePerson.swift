import Database
import TrigpointAPI
import TrigpointCommon
import TrigpointStore

/// Erases what a person has sent to some projects, and takes their name off what remains there.
struct ErasePerson: LongWrite {
    enum Scope: Codable {
        case only(ProjectKey)
        case allBut([ProjectKey])

        fileprivate var condition: SQL {
            switch self {
            case .only(let key): "key = \(key)"
            case .allBut(let keys): keys.isEmpty ? "TRUE" : "key NOT IN \(list: keys)"
            }
        }
    }

    /// The reports take longest, so what other tables show of the person goes before them. The later stages find what
    /// erasing the reports has left or written.
    private enum Stage: Int, Codable { case sent, namesBeforeReports, reports, sentMeanwhile, names, deliveries }

    private let person: Person
    private let scope: Scope
    private let erasure: PendingErasure
    /// Who the remaining rows name instead. With nil, they keep the person's name.
    private let placeholder: Person?
    /// Who the history names.
    private let actor: User.ID?
    /// The projects that hide the person's name, reports and comments meanwhile.
    private let projects: [ProjectKey]
    private var stage = Stage.sent
    /// The index of the column or project that the stage has reached.
    private var index = 0
    private var cursor = ReportCursor()
    private var lastDelivery: Int64 = 0

    static func begin(
        _ kind: RunningChange.Kind, of person: Person, in scope: Scope, includingTaskAnswers: Bool,
        giving placeholder: Person?, by actor: User?, _ db: Connection, at now: Timestamp
    ) throws -> RunningChange.ID {
        let erasure = PendingErasure(
            write: RunningChange.ID(), author: person.id, includesTaskAnswers: includingTaskAnswers)
        let projects: [ProjectKey] = try db.values(
            """
            SELECT key FROM projects WHERE \(scope.condition) AND \(SQL.isWholeProject) AND (
                EXISTS (SELECT 1 FROM reports WHERE project_key = projects.key AND author_id = \(person.id))
                OR key IN (SELECT project_key FROM comments JOIN reports ON reports.key = report_key
                           WHERE comments.author_id = \(person.id))
                OR EXISTS (SELECT 1 FROM events WHERE actor_id = \(person.id) AND project_key = projects.key)
                OR EXISTS (SELECT 1 FROM tasks WHERE project_key = projects.key AND assignee_id = \(person.id))
                OR key IN (SELECT project_key FROM feedback WHERE author_id = \(person.id)))
            ORDER BY key
            """)
        for key in projects { try db.projects.updatePending(inProject: key) { $0.erasures.append(erasure) } }
        let work = Self(person, scope, erasure, placeholder: placeholder, actor: actor?.id, projects: projects)
        let project: ProjectKey? = if case .only(let key) = scope { key } else { nil }
        return try db.longWrites.begin(kind, work, as: erasure.write, inProject: project, by: actor, at: now)
    }

    private init(
        _ person: Person, _ scope: Scope, _ erasure: PendingErasure, placeholder: Person?, actor: User.ID?,
        projects: [ProjectKey]
    ) {
        (self.person, self.scope, self.erasure) = (person, scope, erasure)
        (self.placeholder, self.actor, self.projects) = (placeholder, actor, projects)
    }

    mutating func step(_ batch: inout WriteBatch) throws -> Bool {
        if try continueStage(&batch) { return true }
        if let next = Stage(rawValue: stage.rawValue + 1) {
            (stage, index) = (next, 0)
            return true
        }
        if case .only = scope, placeholder != nil { try batch.db.accountErasure.dropUnusedNames() }
        for key in projects { try batch.endErasure(inProject: key) }
        batch.noteErasure()
        return false
    }

    func countRemaining(_ db: Connection) throws -> Int {
        try db.count("SELECT 1 FROM reports WHERE project_key IN \(list: projects) AND \(isWanted)", upTo: .max)
    }

    private var isWanted: SQL { "erased_at IS NULL AND \(erasure.reports)" }

    /// Returns false at the end of the stage.
    private mutating func continueStage(_ batch: inout WriteBatch) throws -> Bool {
        let db = batch.db
        let rows = PersonErasure(
            person: person, projects: "(SELECT key FROM projects WHERE \(scope.condition) AND \(SQL.isWholeProject))",
            includesTaskAnswers: erasure.includesTaskAnswers, now: batch.now)
        switch (stage, placeholder) {
        case (.reports, _): return try eraseSomeReports(&batch)
        case (.sent, _), (.sentMeanwhile, _):
            guard let (table, column) = Table.personColumns.dropFirst(index).first else { return false }
            if try !db.catalogue.eraseSome(batch.size(32), of: table, sentIn: column, rows) { index += 1 }
        case (.namesBeforeReports, let placeholder?), (.names, let placeholder?):
            guard let (table, column) = Table.personColumns.dropFirst(index).first else { return false }
            let isDue = stage == .names || !column.awaitsReports
            if try !isDue || !db.catalogue.renameSome(batch.size(64), of: table, in: column, rows, giving: placeholder)
            {
                index += 1
            }
        case (.deliveries, let placeholder?):
            let keys: [Int64] = try db.values(
                "SELECT key FROM webhook_deliveries WHERE key > \(lastDelivery) ORDER BY key LIMIT \(batch.size(128))")
            guard let last = keys.last else { return false }
            try db.webhooks.replaceInDeliveries(
                person, with: placeholder, inProjects: rows.projects, where: "key IN \(list: keys)")
            lastDelivery = last
        case (_, nil): return false
        }
        return true
    }

    private mutating func eraseSomeReports(_ batch: inout WriteBatch) throws -> Bool {
        guard let project = projects.dropFirst(index).first else { return false }
        // The project may have been erased, and a new one may have its key.
        let access = try batch.db.projects.systemAccess(project).flatMap {
            $0.pending.erasures.contains(erasure) ? $0 : nil
        }
        if let change = access?.pending.statuses {
            try batch.advance(change.write)
        } else if let access,
            let next = try cursor.advance(
                by: "created_at", among: "project_key = \(project) AND author_id = \(person.id)", wanted: isWanted,
                limit: batch.size(8), batch.db)
        {
            try batch.erase(next.wanted, in: access, onBehalfOf: actor)
        } else {
            (index, cursor) = (index + 1, ReportCursor())
        }
        return true
    }
}
