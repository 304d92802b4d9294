import Database
import TrigpointAPI

/// Lets owners name, order and merge a project's statuses.
struct Statuses: Sendable {
    static let counts = 1...20
    static let meanings: [StatusMeaning] = [.open, .scheduled, .cleaned, .duplicate, .rejected]

    let store: Store

    func set(_ list: StatusList, in slug: String, as caller: Caller) async throws -> Project {
        try await store.write { db, now in
            let access = try db.project(slug, for: caller, needing: .owner)
            let old = access.project.settings
            let edits = try Self.valid(list.statuses, replacing: old)
            let heirs = try Self.heirs(of: old.statuses, among: edits)
            for status in old.statuses where heirs[status] == nil {
                let isUsed: SQL = "SELECT 1 FROM reports WHERE project_key = \(access.key) AND status = \(status)"
                guard try !db.exists(isUsed) else {
                    throw Problem.invalid(
                        "statuses", "must say what replaces \(status.quoted), which some reports have")
                }
            }
            let new = try old.with(edits, heirs: heirs)
            guard new != old || heirs.contains(where: { $0 != $1 }) else { return access.project }
            try db.requireTasksToAgree(with: new, heirs: heirs, in: access)
            try db.run("UPDATE projects SET settings = \(json: new) WHERE key = \(access.key)")
            let newlyCleaned = heirs.filter { old.meaning(of: $0) != .cleaned && new.meaning(of: $1) == .cleaned }.keys
            try db.run(
                "UPDATE reports SET cleaned_at = \(now) WHERE project_key = \(access.key) AND status IN \(list: newlyCleaned)"
            )
            try move(to: heirs.filter { $0 != $1 }, in: access, db)
            let changed = try db.project(slug, for: caller)
            try db.run(
                """
                UPDATE reports SET cleaned_at = NULL WHERE project_key = \(access.key) AND cleaned_at IS NOT NULL
                    AND NOT COALESCE(status IN \(list: new.statuses(meaning: .cleaned)), FALSE)
                """)
            try db.repairDuplicates(in: changed)
            try db.remapAll(in: changed)
            let stops: [Report.ID] = try db.rows(
                """
                SELECT reports.id FROM tasks JOIN reports ON reports.key = tasks.subject_key
                WHERE tasks.project_key = \(access.key) AND state IN \(list: TaskState.allCases.filter(\.isEditable))
                """
            ) { try $0.next() }
            for report in stops { try db.updateStop(for: report, in: changed, at: now) }
            try db.record(.projectEdited, in: changed, at: now, details: ["statuses"])
            return changed.project
        }
    }

    /// In one statement, so that two statuses can swap names.
    private func move(to heirs: [String: String], in access: ProjectAccess, _ db: Connection) throws {
        guard !heirs.isEmpty else { return }
        let cases = heirs.reduce("" as SQL) { "\($0) WHEN \($1.key) THEN \($1.value)" }
        try db.run(
            """
            UPDATE reviews SET given_status = CASE given_status \(cases) END WHERE given_status IN \(list: heirs.keys)
                AND (SELECT project_key FROM reports WHERE key = report_key) = \(access.key)
            """)
        try db.run(
            """
            UPDATE reports SET status = CASE status \(cases) END, version = version + 1
            WHERE project_key = \(access.key) AND status IN \(list: heirs.keys)
            """)
    }

    private static func valid(_ edits: [StatusEdit], replacing old: ProjectSettings) throws(Problem) -> [StatusEdit] {
        guard counts.contains(edits.count) else { throw .invalid("statuses", "must be from 1 to \(counts.upperBound)") }
        var (valid, seen) = (edits, Set<String>())
        for (index, edit) in edits.enumerated() {
            valid[index].name = try edit.name.validLine("statuses", maxLength: 40)
            guard !valid[index].name.isEmpty else { throw .invalid("statuses", "must each have a name") }
            guard seen.insert(valid[index].name.spellingKey).inserted else {
                throw .invalid("statuses", "must differ, but \(edit.name.quoted) is there twice")
            }
            guard meanings.contains(edit.meaning ?? .open) else {
                throw .invalid(
                    "statuses", "must each mean one of \(meanings.map(\.description).joined(separator: ", "))")
            }
            valid[index].meaning = edit.meaning ?? presentMeaning(of: valid[index], among: edits, in: old)
        }
        guard valid[0].meaning == .open else {
            throw .invalid("statuses", "must begin with one that means open, because new reports get the first")
        }
        return valid
    }

    /// A status that is given no meaning keeps the one it has, also under a new name. A new status means open.
    private static func presentMeaning(
        of edit: StatusEdit, among edits: [StatusEdit], in old: ProjectSettings
    ) -> StatusMeaning {
        let isNameHandedOn = edits.contains { $0.name != edit.name && $0.replaces?.contains(edit.name) == true }
        let former = old.statuses.contains(edit.name) && !isNameHandedOn ? edit.name : edit.replaces?.first
        return former.map(old.meaning) ?? .open
    }

    /// What each of the former statuses becomes, unless it is dropped.
    private static func heirs(of former: [String], among edits: [StatusEdit]) throws(Problem) -> [String: String] {
        var heirs: [String: String] = [:]
        for edit in edits {
            for status in Set(edit.replaces ?? []) {
                guard former.contains(status), heirs.updateValue(edit.name, forKey: status) == nil else {
                    throw .invalid("statuses", "must replace only present ones, each once, unlike \(status.quoted)")
                }
            }
        }
        for edit in edits where former.contains(edit.name) && heirs[edit.name] == nil { heirs[edit.name] = edit.name }
        return heirs
    }
}

extension ProjectSettings {
    fileprivate func with(_ edits: [StatusEdit], heirs: [String: String]) throws(Problem) -> ProjectSettings {
        var new = self
        new.statuses = edits.map(\.name)
        let meanings = edits.compactMap { edit in edit.meaning.flatMap { $0 == .open ? nil : (edit.name, $0) } }
        new.statusMeanings = meanings.isEmpty ? nil : Dictionary(uniqueKeysWithValues: meanings)
        guard let review else { return new }
        guard let approved = heirs[review.approved], let rejected = heirs[review.rejected],
            Set([approved, rejected, edits[0].name]).count == 3
        else {
            throw .invalid(
                "statuses",
                "must keep \(review.approved.quoted) and \(review.rejected.quoted), which reviews give, apart and not first"
            )
        }
        new.review = ReviewStatuses(approved: approved, rejected: rejected)
        return new
    }
}
