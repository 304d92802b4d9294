import Database
import TrigpointAPI
import TrigpointCommon
import TrigpointStore

/// Lets owners name, order and merge a project's statuses.
package struct Statuses: Sendable {
    package static let counts = 1...20
    package static let meanings: [StatusMeaning] = [.open, .scheduled, .cleaned, .duplicate, .rejected]

    let store: Store
    let longWrites: LongWrites

    package func set(_ list: StatusList, in slug: String, as caller: Caller) async throws -> Project {
        try await longWrites.perform { db, now in
            let access = try db.projects.find(slug, for: caller, needing: .owner)
            try access.requireCurrentStatuses()
            let old = access.project.settings
            let edits = try Self.valid(list.statuses, replacing: old)
            let replacements = try Self.replacements(of: old.statuses, among: edits)
            for status in old.statuses where replacements[status] == nil {
                let isUsed: SQL = "SELECT 1 FROM reports WHERE project_key = \(access.key) AND status = \(status)"
                guard try !db.exists(isUsed) else {
                    throw Problem.invalid(
                        "statuses", "must say what replaces \(status.quoted), which some reports have")
                }
            }
            let new = try old.with(edits, replacements: replacements)
            guard new != old || replacements.contains(where: { $0 != $1 }) else { return (nil, ()) }
            try db.tasks.requireTasksToAgree(with: new, replacements: replacements, in: access)
            try db.run("UPDATE projects SET settings = \(json: new) WHERE key = \(access.key)")
            let changed = try db.projects.find(slug, for: caller)
            try db.events.emit(.projectEdited, in: changed, at: now, details: ["statuses"])
            return (try ChangeStatuses.begin(replacing: replacements, of: old, in: changed, db, at: now), ())
        }
        return try await store.read { try $0.projects.find(slug, for: caller).payload }
    }

    private static func valid(_ edits: [StatusEdit], replacing old: ProjectSettings) throws(Problem) -> [StatusEdit] {
        guard counts.contains(edits.count) else {
            throw .invalid("statuses", .mustBe(from: 1, upTo: counts.upperBound))
        }
        var (valid, seen) = (edits, Set<String>())
        for (index, edit) in edits.enumerated() {
            valid[index].name = try edit.name.validLine("statuses", maxLength: 40)
            guard !valid[index].name.isEmpty else { throw .invalid("statuses", "must each have a name") }
            guard seen.insert(valid[index].name.ignoringCaseAndSpacing).inserted else {
                throw .invalid("statuses", "must differ, but \(edit.name.quoted) is there twice")
            }
            guard meanings.contains(edit.meaning ?? .open) else {
                throw .invalid(
                    "statuses", "must each mean one of \(meanings.map(\.description).joined(separator: ", "))")
            }
            valid[index].meaning = edit.meaning ?? currentMeaning(of: valid[index], among: edits, in: old)
        }
        guard valid[0].meaning == .open else {
            throw .invalid("statuses", "must begin with one that means open, because new reports get the first")
        }
        return valid
    }

    /// Returns the meaning for a status that is given none: its current one, even if it is renamed, or open if it is
    /// new.
    private static func currentMeaning(
        of edit: StatusEdit, among edits: [StatusEdit], in old: ProjectSettings
    ) -> StatusMeaning {
        let isReplacedByAnother = edits.contains { $0.name != edit.name && $0.replaces?.contains(edit.name) == true }
        let former = old.statuses.contains(edit.name) && !isReplacedByAnother ? edit.name : edit.replaces?.first
        return former.map(old.meaning) ?? .open
    }

    /// Maps each former status to its replacement, which may be itself. A dropped status has no entry.
    private static func replacements(of former: [String], among edits: [StatusEdit]) throws(Problem) -> [String: String]
    {
        var replacements: [String: String] = [:]
        for edit in edits {
            for status in Set(edit.replaces ?? []) {
                guard former.contains(status), replacements.updateValue(edit.name, forKey: status) == nil else {
                    throw .invalid("statuses", "must replace only present ones, each once, unlike \(status.quoted)")
                }
            }
        }
        for edit in edits where former.contains(edit.name) && replacements[edit.name] == nil {
            replacements[edit.name] = edit.name
        }
        return replacements
    }
}

extension ProjectSettings {
    fileprivate func with(_ edits: [StatusEdit], replacements: [String: String]) throws(Problem) -> ProjectSettings {
        var new = self
        new.statuses = edits.map(\.name)
        let meanings = edits.compactMap { edit in edit.meaning.flatMap { $0 == .open ? nil : (edit.name, $0) } }
        new.statusMeanings = meanings.isEmpty ? nil : Dictionary(uniqueKeysWithValues: meanings)
        guard let review else { return new }
        guard let approved = replacements[review.approved], let rejected = replacements[review.rejected],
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
