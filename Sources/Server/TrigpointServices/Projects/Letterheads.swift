import Database
import Foundation
import Imaging
import SystemSupport
import TrigpointAPI
import TrigpointStore

/// Keeps the firm's name and logo. The logo is small and lives in the database, so backups and archives have it.
package struct Letterheads: Sendable {
    package static let maxBytes = 10_000_000
    private static let longSide = 600

    let store: Store
    let intake: PhotoIntake

    package func letterhead(of slug: String, as caller: Caller) async throws -> Letterhead {
        try await store.read { db in
            let access = try db.projects.find(slug, for: caller, needing: .viewer)
            let stored = try db.letterhead(of: access)
            return Letterhead(firm: stored.firm, logoURL: stored.logo.map { _ in API.logo.path.url(access.project) })
        }
    }

    /// Returns the logo, a JPEG.
    package func logo(of slug: String, as caller: Caller) async throws -> Data {
        try await store.read {
            try $0.letterhead(of: $0.projects.find(slug, for: caller)).requiredLogo()
        }
    }

    package func edit(_ edit: LetterheadEdit, of slug: String, as caller: Caller) async throws -> Letterhead {
        _ = try await store.read { try $0.projects.find(slug, for: caller, needing: .owner) }
        return try await set("firm", to: edit.firm.validLine("firm", maxLength: 100), of: slug, as: caller)
    }

    package func setLogo(from source: FileSource, of slug: String, as caller: Caller) async throws -> Letterhead {
        _ = try await store.read { try $0.projects.find(slug, for: caller, needing: .owner) }
        let file = try await source.receive(into: intake.folder, upTo: Self.maxBytes).incoming
        let copy = try await intake.copy(of: file) { _ in ImageEdit(longSide: Self.longSide, quality: 92) }
        let bytes = try await onDiskThread { try File(reading: copy.path).read(upTo: Self.maxBytes) }
        return try await set("logo", to: Data(bytes).base64EncodedString(), of: slug, as: caller)
    }

    package func removeLogo(of slug: String, as caller: Caller) async throws {
        _ = try await set("logo", to: nil, of: slug, as: caller)
    }

    private func set(_ column: SQL, to value: String?, of slug: String, as caller: Caller) async throws -> Letterhead {
        try await store.write { db, now in
            let access = try db.projects.find(slug, for: caller, needing: .owner)
            try db.run(
                """
                INSERT INTO letterheads (project_key, \(column)) VALUES (\(access.key), \(value))
                ON CONFLICT (project_key) DO UPDATE SET \(column) = excluded.\(column)
                """)
            try db.events.emit(.projectEdited, in: access, at: now, details: ["letterhead"])
        }
        return try await letterhead(of: slug, as: caller)
    }
}

package struct StoredLetterhead: Sendable {
    package var firm = ""
    /// A JPEG.
    package var logo: Data?

    func requiredLogo() throws(Problem) -> Data {
        guard let logo else { throw .notFound("There is no logo.") }
        return logo
    }
}

extension Connection {
    package func letterhead(of access: ProjectAccess) throws -> StoredLetterhead {
        try rows("SELECT firm, logo FROM letterheads WHERE project_key = \(access.key)") { row in
            try StoredLetterhead(
                firm: row["firm"], logo: row["logo", as: String?.self].flatMap { Data(base64Encoded: $0) })
        }.first ?? StoredLetterhead()
    }
}
