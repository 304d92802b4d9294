import Database
import TrigpointAPI
import TrigpointCommon
import TrigpointCore
import TrigpointStore

/// Keeps the real names and contacts of a contest's entrants.
package struct Entrants: Sendable {
    let store: Store

    package func own(in slug: String, as caller: Caller) async throws -> Entrant {
        let user = try caller.signedIn()
        return try await store.read {
            try $0.entrants.find(user.id, in: $0.projects.find(slug, for: caller)) ?? Entrant(realName: "", contact: "")
        }
    }

    package func setOwn(_ entrant: Entrant, in slug: String, as caller: Caller) async throws -> Entrant {
        try await store.write { db, now in
            try db.entrants.set(entrant, in: db.projects.find(slug, forPoster: caller), at: now)
        }
    }

    package func entrant(_ person: Person, in slug: String, as caller: Caller) async throws -> Entrant? {
        try await store.read {
            try $0.entrants.find(person.id, in: $0.projects.find(slug, for: caller, needing: .owner))
        }
    }
}

extension Connection {
    var entrants: EntrantQueries { EntrantQueries(db: self) }
}

/// The queries for entrants.
struct EntrantQueries {
    let db: Connection

    func find(_ user: User.ID?, in access: ProjectAccess) throws -> Entrant? {
        try db.rows("SELECT real_name, contact FROM entrants WHERE project_key = \(access.key) AND user_id = \(user)") {
            try Entrant(realName: $0["real_name"], contact: $0["contact"])
        }.first
    }

    func set(_ given: Entrant, in access: ProjectAccess, at now: Timestamp) throws -> Entrant {
        try access.require(feature: .contest)
        let entrant = try Entrant(
            realName: given.realName.validLine("real_name", maxLength: 100, required: true),
            contact: given.contact.validLine("contact", maxLength: 254, required: true))
        guard MailAddress(entrant.contact) != nil || entrant.contact.count(where: \.isNumber) >= 4 else {
            throw Problem.invalid("contact", .notAnAddress)
        }
        // The name is part of the entry. The contact can always be corrected.
        if let former = try find(access.user?.id, in: access) {
            if former.realName != entrant.realName { try access.requireOpenEntries(at: now) }
        } else {
            try access.requireNoResult()
        }
        try db.run(
            """
            INSERT INTO entrants (project_key, user_id, real_name, contact)
            VALUES (\(access.key), \(access.user?.id), \(entrant.realName), \(entrant.contact))
            ON CONFLICT (project_key, user_id) DO UPDATE SET real_name = excluded.real_name, contact = excluded.contact
            """)
        return entrant
    }

    /// Throws if the user now has more entries than the contest allows. Call it after adding one.
    func requireWithinLimit(in access: ProjectAccess) throws {
        guard access.project.has(.contest), !access.grants(.reviewer), let limit = access.project.community.entryLimit
        else {
            return
        }
        let entries: SQL =
            "SELECT 1 FROM reports WHERE project_key = \(access.key) AND author_id = \(access.user?.id) AND deleted_at IS NULL"
        if try db.count(entries, upTo: limit + 1) > limit { throw Problem.tooManyEntries(limit: limit) }
    }
}

extension ProjectRights {
    /// Contributors may be entrants, so they judge only if an owner has put them on the jury.
    var isJuror: Bool { participation == .juror || grants(.viewer) && role != .contributor }

    /// Whether the user can no longer edit entries. Reviewers can until the result is published.
    package func areEntriesClosed(at now: Timestamp) -> Bool {
        project.settings.resultAt != nil
            || project.has(.contest) && !grants(.reviewer) && project.closing.map { now >= $0 } == true
    }

    func requireOpenEntries(at now: Timestamp) throws(Problem) {
        if areEntriesClosed(at: now) { throw .entriesClosed }
    }

    func requireNoResult() throws(Problem) {
        if project.settings.resultAt != nil { throw .resultIsFixed }
    }
}

extension Problem {
    static let entriesClosed = Problem(
        409, .closed, "Closed",
        "The contest has closed, so entries can no longer be changed. You can still delete yours."
    ).because("entries_closed")

    package static let resultIsFixed = Problem(
        409, .closed, "Closed", "The result has been published, so this can no longer change."
    )
    .because("result_is_fixed")

    static func tooManyEntries(limit: Int) -> Problem {
        Problem(
            409, .limitReached, "Too many entries",
            "You have reached the limit of entries, which is \(limit). Delete one to make room for this one."
        ).because("too_many_entries", ["limit": String(limit)])
    }
}
