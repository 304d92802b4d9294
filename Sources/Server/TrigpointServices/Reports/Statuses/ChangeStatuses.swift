import Database
import TrigpointAPI
import TrigpointCommon
import TrigpointStore

/// Applies a project's new statuses to its reports and their reviews, and then to the stops of its rounds.
struct ChangeStatuses: LongWrite {
    private enum Stage: String, Codable { case located, unlocated, stops, changeLog }

    private let project: ProjectKey
    private let actor: User.ID?
    private var stage = Stage.located
    private var lastStop: [String: Int64] = [:]

    /// - Parameter replacements: The status that replaces each former one, which may be itself.
    /// - Parameter access: Access to the project, with the new statuses in its settings.
    static func begin(
        replacing replacements: [String: String], of old: ProjectSettings, in access: ProjectAccess, _ db: Connection,
        at now: Timestamp
    ) throws -> RunningChange.ID {
        let (id, new) = (RunningChange.ID(), access.project.settings)
        let affected = replacements.filter { former, status in
            former != status
                || [StatusMeaning.cleaned, .duplicate].contains {
                    (old.meaning(of: former) == $0) != (new.meaning(of: status) == $0)
                }
        }
        if !affected.isEmpty {
            // An import compares and writes statuses by the names that they had when it began.
            guard try !db.imports.isAnyRunning(inProject: access.key) else { throw Problem.stillChanging }
            let newlyCleaned = affected.filter { old.meaning(of: $0) != .cleaned && new.meaning(of: $1) == .cleaned }
            let change = PendingStatuses(
                write: id, renamed: affected.filter { $0 != $1 }, affected: affected.keys.sorted(),
                newlyCleaned: newlyCleaned.keys.sorted(), time: now,
                lastKey: try db.value("SELECT MAX(key) FROM reports") ?? ReportKey(0))
            try db.projects.updatePending(inProject: access.key) { $0.statuses = change }
        }
        try db.mapIndex.expireChanges(in: access)
        return try db.longWrites.begin(
            .changeStatuses, Self(in: access), as: id, inProject: access.key, by: access.user, at: now)
    }

    private init(in access: ProjectAccess) { (project, actor) = (access.key, access.user?.id) }

    mutating func step(_ batch: inout WriteBatch) throws -> Bool {
        let db = batch.db
        guard let access = try db.projects.systemAccess(project) else { return false }
        switch (stage, access.pending.statuses) {
        case (_, let change?) where change.write == batch.id: try changeReports(change, in: access, &batch)
        case (_, let later?): try batch.advance(later.write)
        case (.changeLog, nil):
            return try db.mapIndex.deleteExpiredChanges(limit: batch.size(500), in: access)
        case (_, nil):
            if try !updateStops(in: access, batch) { stage = .changeLog }
        }
        return true
    }

    func countRemaining(_ db: Connection) throws -> Int {
        guard let change = try db.projects.systemAccess(project)?.pending.statuses else { return 0 }
        return try db.count(
            "SELECT 1 FROM reports WHERE project_key = \(project) AND \(change.unchangedReports)", upTo: .max)
    }

    private mutating func changeReports(_ pending: PendingStatuses, in access: ProjectAccess, _ batch: inout WriteBatch)
        throws
    {
        let (db, limit, isOwn): (Connection, Int, SQL) = (batch.db, batch.size(64), "project_key = \(project)")
        var change = pending
        let next =
            stage == .located
            ? try change.located.advance(
                by: "cell", among: "\(isOwn) AND cell IS NOT NULL", wanted: "key <= \(pending.lastKey)", limit: limit,
                db)
            : try change.unlocated.advance(
                by: "created_at", among: isOwn, wanted: "cell IS NULL AND key <= \(pending.lastKey)", limit: limit, db)
        if let keys = next?.wanted {
            try db.reportWriter.replaceStatuses(of: keys, by: change, in: access)
            batch.done += keys.count
        } else {
            stage = stage == .located ? .unlocated : .stops
        }
        try db.projects.updatePending(inProject: project) { $0.statuses = stage == .stops ? nil : change }
    }

    /// Withdraws the stops of reports that now count as closed, among the next tasks. Returns false at their end.
    private mutating func updateStops(in system: ProjectAccess, _ batch: WriteBatch) throws -> Bool {
        let db = batch.db
        let access = system.asSystem(onBehalfOf: try db.users.find(where: "id = \(actor)"))
        for state in TaskState.allCases.filter(\.isEditable) {
            let tasks: [(key: Int64, report: Report.ID?)] = try db.rows(
                """
                SELECT key, (SELECT id FROM reports WHERE reports.key = tasks.subject_key) AS report_id FROM tasks
                WHERE project_key = \(project) AND state = \(state) AND key > \(lastStop[state.rawValue] ?? 0)
                ORDER BY key LIMIT \(batch.size(16))
                """
            ) { try ($0["key"], $0["report_id"]) }
            guard let last = tasks.last else { continue }
            for report in tasks.compactMap(\.report) {
                try db.rounds.updateStop(for: report, in: access, at: batch.now)
            }
            lastStop[state.rawValue] = last.key
            return true
        }
        return false
    }
}
