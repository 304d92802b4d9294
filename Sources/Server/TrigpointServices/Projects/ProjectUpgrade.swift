import Database
import TrigpointAPI
import TrigpointCommon
import TrigpointStore

/// Upgrades a project from an earlier release's format, where an SQL migration is not enough.
///
/// A migration sets the project's `upgrade_step`. The steps then run before the store is used, and after an old archive
/// is imported. Each call of `advance` fits in one transaction, so an interrupted upgrade resumes where it stopped.
package struct ProjectUpgrade {
    private enum Progress {
        case done
        /// The step is to be called again, for the reports after the one with this key.
        case reached(ReportKey)
    }

    private static let batchSize = 1000

    private let db: Connection
    private let access: ProjectAccess
    /// The key of the last report that the current step has processed, or nil at the start of the step.
    private let cursor: ReportKey?
    private let towns: () -> Gazetteer
    private let now: Timestamp

    /// `upgrade_step` is an index into this list, so a new step goes at its end.
    private var steps: [() throws -> Progress] {
        [
            keepRecords, holdForRelease, roundPositions, listPublicFields, removeErasedLeftovers, forgetDeletedAccounts,
            repair, makeJobs, indexTasks, findWards, makeContest, hideFaces,
        ]
    }

    /// Runs one step, or one batch of a step. Returns false if no project needs upgrading.
    ///
    /// - Parameter towns: Loads the gazetteer. That is slow, so it is called only if a position changes.
    package static func advance(in db: Connection, towns: @escaping () -> Gazetteer, at now: Timestamp) throws -> Bool {
        let waiting: [(key: ProjectKey, step: Int, cursor: ReportKey?)] = try db.rows(
            "SELECT key, upgrade_step, upgrade_cursor FROM projects WHERE upgrade_step IS NOT NULL ORDER BY key LIMIT 1"
        ) { try ($0["key"], $0["upgrade_step"], $0["upgrade_cursor"]) }
        guard let (key, step, cursor) = waiting.first else { return false }
        let steps =
            try db.projects.systemAccess(key).map {
                Self(db: db, access: $0, cursor: cursor, towns: towns, now: now).steps
            }
            ?? []
        var next: (step: Int?, cursor: ReportKey?) = (nil, nil)
        if steps.indices.contains(step) {
            switch try steps[step]() {
            case .done: next = (step + 1, nil)
            case .reached(let report): next = (step, report)
            }
        }
        try db.run(
            "UPDATE projects SET upgrade_step = \(next.step), upgrade_cursor = \(next.cursor) WHERE key = \(key)")
        return true
    }

    private func keepRecords() throws -> Progress {
        if !access.project.isPublic { try switchOn(.keepsRecords) }
        return .done
    }

    /// Holds existing reports for release. Those that a moderator approved, and reviewers' "after" photos, stay public.
    private func holdForRelease() throws -> Progress {
        guard access.project.has(.cleanUps) || access.project.has(.anonymousReports) else { return .done }
        if cursor == nil { try switchOn(.holdForRelease) }
        let keys = try nextReports(after: cursor ?? ReportKey(0)).map(\.key)
        guard let last = keys.last else { return .done }
        let revisions: [Event.Action] = [.reportEdited, .reportRetouched]
        let reviewers: [Role] = [.reviewer, .owner]
        let isApproved: SQL = """
            subject_key IS NULL AND (is_cleared = \(true) OR EXISTS (
                SELECT 1 FROM events AS approval
                WHERE approval.project_key = reports.project_key AND approval.report_id = reports.id
                    AND approval.action = \(Event.Action.reportPublished) AND NOT EXISTS (
                        SELECT 1 FROM events AS later
                        WHERE later.project_key = reports.project_key AND later.report_id = reports.id
                            AND later.key > approval.key AND later.actor_id = reports.author_id
                            AND later.action IN \(list: revisions))))
            """
        let isReviewersAfterPhoto: SQL = """
            subject_key IS NOT NULL AND EXISTS (
                SELECT 1 FROM users WHERE users.id = reports.author_id AND (is_admin = \(true) OR users.id IN (
                    SELECT user_id FROM members WHERE members.project_key = \(access.key) AND role IN \(list: reviewers))))
            """
        try db.reportWriter.holdForRelease(
            reportsWhere: "key IN \(list: keys) AND NOT (\(isApproved)) AND NOT (\(isReviewersAfterPhoto))")
        return .reached(last)
    }

    /// Turns on position rounding in a public project with a feed, unless an owner has already chosen a rounding.
    private func roundPositions() throws -> Progress {
        var project = access.project
        guard let cursor else {
            guard project.isPublic, project.has(.feed), project.community.roundingM == nil else { return .done }
            var community = project.community
            community.roundingM = Preset.roundingM
            project.settings.community = community
            try save(project.settings)
            return .reached(ReportKey(0))
        }
        let reports = try nextReports(after: cursor)
        for (key, position) in reports where position != nil {
            try db.reportWriter.setPublicPosition(from: position, of: key, in: access, towns: towns())
        }
        if let last = reports.last { return .reached(last.key) }
        try db.feedIndex.rebuild(in: access)
        try db.mapIndex.rebuild(in: access)
        var places = PlaceCursor()
        while try places.roundNext(Self.batchSize, in: access, db) {}
        try db.forms.updatePublicFields(of: db.forms.current(in: access).forms, in: access)
        return .done
    }

    private func listPublicFields() throws -> Progress {
        var formerKeys = Set<String>()
        for version in try db.forms.versions(where: "TRUE", in: access) {
            formerKeys.formUnion(
                try db.forms.find(in: access, version: version)?.forms.flatMap(\.fields).map(\.key) ?? [])
        }
        try db.forms.updatePublicFields(of: db.forms.current(in: access).forms, formerKeys: formerKeys, in: access)
        return .done
    }

    private func removeErasedLeftovers() throws -> Progress {
        let erased = ErasedReports(allInProject: access.key)
        guard try db.catalogue.hasLeftovers(of: erased) else { return .done }
        try db.catalogue.removeLeftovers(of: erased, at: now)
        try db.bin.finishErasing(inProject: access.key, at: now)
        return .done
    }

    private func forgetDeletedAccounts() throws -> Progress {
        let isDeleted: SQL = "user_id IN (SELECT id FROM users WHERE deleted_at IS NOT NULL)"
        try db.devices.anonymize(where: "project_key = \(access.key) AND \(isDeleted)")
        try db.webhooks.renameDeletedAccounts(inDeliveriesOf: access)
        return .done
    }

    private func repair() throws -> Progress {
        try db.integrity.repairContradictions(in: access, at: now)
        return .done
    }

    /// Gives jobs to a project whose forms ask for a job number.
    private func makeJobs() throws -> Progress {
        guard let cursor else {
            guard try db.forms.current(in: access).forms.contains(where: { $0[SiteJob.field] != nil }) else {
                return .done
            }
            try db.siteJobs.prepareForms(in: access, at: now)
            try switchOn(.jobs)
            return .reached(ReportKey(0))
        }
        let keys = try nextReports(after: cursor).map(\.key)
        try db.reportWriter.refile(keys, in: access, at: now)
        return keys.last.map(Progress.reached) ?? .done
    }

    /// Its cursor holds the key of a task.
    private func indexTasks() throws -> Progress {
        let keys: [Int64] = try db.values(
            "SELECT key FROM tasks WHERE project_key = \(access.key) AND key > \(cursor?.number ?? 0) ORDER BY key LIMIT \(Self.batchSize)"
        )
        try db.tasks.index(where: "key IN \(list: keys)")
        return keys.last.map { .reached(ReportKey($0)) } ?? .done
    }

    private func findWards() throws -> Progress {
        guard try db.wards.exist(in: access) else { return .done }
        let keys = try nextReports(after: cursor ?? ReportKey(0)).map(\.key)
        try db.reportWriter.findWards(of: keys, in: access)
        return keys.last.map(Progress.reached) ?? .done
    }

    private func makeContest() throws -> Progress {
        guard access.project.has(.leaderboard), !access.project.has(.contest) else { return .done }
        try switchOn(.contest)
        try db.votes.withdrawOwn(in: access, at: now)
        return .done
    }

    private func hideFaces() throws -> Progress {
        if access.project.has(.cleanUps), access.project.has(.holdForRelease) { try switchOn(.hideFaces) }
        return .done
    }

    private func nextReports(after last: ReportKey) throws -> [(key: ReportKey, position: Coordinate?)] {
        let follows: SQL =
            last.number == 0 ? "TRUE" : "(created_at, key) > (SELECT created_at, key FROM reports WHERE key = \(last))"
        return try db.rows(
            """
            SELECT key, latitude, longitude FROM reports WHERE project_key = \(access.key) AND \(follows)
            ORDER BY created_at, key LIMIT \(Self.batchSize)
            """
        ) { try ($0["key"], $0.position()) }
    }

    private func switchOn(_ feature: ProjectFeature) throws {
        var settings = access.project.settings
        settings.featureFlags[feature.description] = true
        try save(settings)
    }

    private func save(_ settings: ProjectSettings) throws { try db.projects.save(settings, in: access) }
}
