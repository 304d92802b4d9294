import Database
import Foundation
import TrigpointAPI
import TrigpointCommon
import TrigpointCore
import TrigpointStore

/// Keeps every version of a project's terms and privacy notice, and who accepted which.
package struct ProjectTerms: Sendable {
    private static let maxLength = 20_000

    let store: Store

    package func terms(of slug: String, version: Int?, as caller: Caller) async throws -> Terms {
        try await store.read { db in
            let access = try db.projects.find(slug, for: caller)
            guard let version = version ?? access.project.settings.termsVersion else { return Terms() }
            guard let terms = try db.terms.find(version, in: access) else {
                throw Problem.notFound("The terms have no such version.")
            }
            return terms
        }
    }

    package func publish(_ given: Terms, in slug: String, as caller: Caller) async throws -> Project {
        try await store.write { db, now in
            let access = try db.projects.find(slug, for: caller, needing: .owner)
            let terms = try Terms(
                terms: given.terms?.validText("terms", maxLength: Self.maxLength).nonEmpty,
                termsURL: Self.validLink(given.termsURL, as: "terms_url"),
                privacy: given.privacy?.validText("privacy", maxLength: Self.maxLength).nonEmpty,
                privacyURL: Self.validLink(given.privacyURL, as: "privacy_url"))
            var settings = access.project.settings
            guard try terms != settings.termsVersion.flatMap({ try db.terms.find($0, in: access) }) ?? Terms() else {
                return access.payload
            }
            let last: Int? = try db.value(
                "SELECT COALESCE(MAX(version), 0) FROM terms WHERE project_key = \(access.key)")
            settings.termsVersion = terms == Terms() ? nil : (last ?? 0) + 1
            if let version = settings.termsVersion {
                try db.run(
                    "INSERT INTO terms (project_key, version, content, created_at) VALUES (\(access.key), \(version), \(json: terms), \(now))"
                )
            }
            try db.projects.save(settings, in: access)
            try db.events.emit(.projectEdited, in: access, at: now, details: ["terms"])
            return try db.projects.find(slug, for: caller).payload
        }
    }

    /// Returns the last version that a person has accepted, and when.
    package func acceptance(by person: Person, in slug: String, as caller: Caller) async throws -> (
        version: Int, at: Timestamp
    )? {
        try await store.read { db in
            try db.rows(
                """
                SELECT version, accepted_at FROM acceptances
                WHERE project_key = \(db.projects.find(slug, for: caller, needing: .reviewer).key) AND user_id = \(person.id)
                ORDER BY version DESC LIMIT 1
                """
            ) { try (version: $0["version", as: Int.self], at: $0["accepted_at", as: Timestamp.self]) }.first
        }
    }

    private static func validLink(_ text: String?, as field: String) throws(Problem) -> String? {
        guard let link = try text?.validLine(field, maxLength: 2000).nonEmpty else { return nil }
        guard let url = URL(string: link), ["http", "https"].contains(url.scheme), url.host?.isEmpty == false else {
            throw .invalid(field, "must be an address such as https://www.example.org/privacy")
        }
        return link
    }
}

extension Connection {
    var terms: TermsQueries { TermsQueries(db: self) }
}

/// The queries for terms.
struct TermsQueries {
    let db: Connection

    fileprivate func find(_ version: Int, in access: ProjectAccess) throws -> Terms? {
        try db.rows("SELECT content FROM terms WHERE project_key = \(access.key) AND version = \(version)") {
            try $0.json("content", as: Terms.self)
        }.first
    }

    /// Records that the user has accepted a version. One that the project never had is ignored, so that a report
    /// which waited in a phone while a backup was restored is not lost.
    func accept(_ version: Int?, in access: ProjectAccess, at now: Timestamp) throws {
        guard let version, let user = access.user else { return }
        try db.run(
            """
            INSERT INTO acceptances (project_key, user_id, version, accepted_at)
            SELECT project_key, \(user.id), version, \(now) FROM terms
            WHERE project_key = \(access.key) AND version = \(version) ON CONFLICT DO NOTHING
            """)
    }
}
