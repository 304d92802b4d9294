import Database
import TrigpointAPI
import TrigpointCommon
import TrigpointStore

/// What long writes have yet to do to a project's reports, so that requests can allow for it.
///
/// It is stored in `projects.pending`, and every `ProjectAccess` has it. Its JSON must not change.
struct PendingChanges: Codable, Equatable, Sendable {
    /// Set while the rounding changes. The reports that it has passed, by `cell`, have their new public position and
    /// town, and only they are in the rounded map index.
    var rounded: ReportCursor?
    var statuses: PendingStatuses?
    var erasures: [PendingErasure] = []

    /// A condition on `reports` for those that are not about to be erased.
    var remainingReports: SQL {
        erasures.isEmpty ? "TRUE" : "NOT COALESCE(\(SQL.any(erasures.map(\.reports))), FALSE)"
    }

    /// The same condition for reports that are not in the bin.
    var remainingOutsideBin: ReportCondition {
        .all(
            erasures.filter { $0.binnedBy == nil }.map { erasure in
                let isTheirs = erasure.author.map { ReportCondition.equals(.author, $0) } ?? .always
                return .not(.all([isTheirs, erasure.includesTaskAnswers ? .always : .flag(.answersNoTask)]))
            })
    }

    /// The people whose contributions are about to be erased.
    var erasedPeople: [User.ID] { erasures.filter { $0.binnedBy == nil }.compactMap(\.author) }

    /// Returns a condition that a column, which is never null, names none of `erasedPeople`.
    func isRemainingPerson(_ column: SQL) -> SQL {
        erasedPeople.isEmpty ? "TRUE" : "\(column) NOT IN \(list: erasedPeople)"
    }

    /// An expression for the name of a row of `users`, which hides that of someone who is being erased.
    var shownUserName: SQL {
        erasedPeople.isEmpty
            ? "users.name" : "CASE WHEN \(isRemainingPerson("users.id")) THEN users.name ELSE 'Erased person' END"
    }
}

/// Reports that a long write is erasing. Nobody sees them meanwhile.
struct PendingErasure: Codable, Equatable, Sendable {
    let write: RunningChange.ID
    /// Nil for everyone's reports.
    let author: User.ID?
    /// Limits it to what was in the bin by then. Nil if all that the author sent is erased.
    var binnedBy: Timestamp?
    var includesTaskAnswers = false

    /// A condition on `reports`.
    var reports: SQL {
        let conditions: [SQL?] = [
            author.map { "reports.author_id = \($0)" }, binnedBy.map { "reports.deleted_at <= \($0)" },
            includesTaskAnswers ? nil : "reports.task_key IS NULL",
        ]
        return .all(conditions.compactMap(\.self))
    }
}

extension ProjectQueries {
    func updatePending(inProject key: ProjectKey, _ change: (inout PendingChanges) -> Void) throws {
        let stored = try db.rows("SELECT pending FROM projects WHERE key = \(key) AND pending IS NOT NULL") {
            try $0.json("pending", as: PendingChanges.self)
        }
        var pending = stored.first ?? PendingChanges()
        change(&pending)
        let value: SQL = pending == PendingChanges() ? "NULL" : try "\(json: pending)"
        try db.run("UPDATE projects SET pending = \(value) WHERE key = \(key)")
    }
}

extension ProjectQueries {
    /// Returns the access with the changes that are pending now, for a download that takes many transactions.
    ///
    /// Throws if the download would be wrong from here on: the statuses have changed, or the rounding that it applies.
    package func refreshed(_ access: ProjectAccess) throws -> ProjectAccess {
        guard let present = try systemAccess(access.key), present.project.id == access.project.id else {
            throw Problem.stillChanging
        }
        let (old, new) = (access.project, present.project)
        let isSameChange = present.pending.statuses.map { $0.write == access.pending.statuses?.write } ?? true
        guard old.settings.statuses == new.settings.statuses, isSameChange,
            access.grants(.viewer) || old.community.roundingM == new.community.roundingM
        else { throw Problem.stillChanging }
        var access = access
        access.pending = present.pending
        return access
    }
}

extension ProjectAccess {
    /// Throws while any long write is changing the project.
    package func requireNoRunningChange() throws(Problem) {
        if isChanging { throw .stillChanging }
    }
}

extension Problem {
    static let stillChanging = Problem(
        503, .indexing, "Still updating",
        "A large change to this project is still being made, and this must wait for it. Try again in a minute."
    ).because("still_changing")
}
