import Database
import SystemSupport
import TrigpointAPI
import TrigpointCommon

/// The columns of a table of members.
package enum MemberColumn: String, SpreadsheetColumn {
    case user, role, email, reference, name
    case firstName = "first_name"

    package var headings: WordList {
        switch self {
        case .user: "user username login account member benutzer benutzername usuario utilisateur"
        case .role: "role rolle rôle rol ruolo rola"
        case .email: "email emailaddress mail emailadres emailadresse correo courriel"
        case .reference:
            """
            reference ref id number referentie referenz referencia référence relatienummer betriebsnummer farmernumber \
            farmerno farmernr holdingnumber customernumber clientnumber membernumber
            """
        case .name: "name fullname farmer realname lastname surname naam achternaam nachname nombre nom nome"
        case .firstName: "firstname givenname voornaam vorname prénom"
        }
    }

    package var words: WordList {
        switch self {
        case .user, .firstName: ""
        case .role: "role"
        case .email: "email mail correo courriel"
        case .reference: "reference ref id sbi"
        case .name: "name naam nombre"
        }
    }
}

extension Members {
    private static let maxRows = 10_000

    /// Adds, invites or changes the people in a table. Without a role, a newcomer becomes a contributor.
    package func importMembers(from source: FileSource, options: FileOptions, to slug: String, as caller: Caller)
        async throws -> ImportOutcome
    {
        _ = try await store.read { try $0.projects.find(slug, for: caller, needing: .owner) }
        let received = try await source.receive(into: store.folder, upTo: TableContents.maxBytes)
        let memory = try await store.memory.reserveForFile()
        defer { memory.release() }
        let sheet = try await onDiskThread {
            let table = try TableContents(received, options: options, maxRows: Self.maxRows, in: store.folder)
            return try Spreadsheet<MemberColumn>(
                table, needing: [], oneOf: [.user, .name, .email], hasPositions: false, options: options)
        }
        return try await store.importing(options) { db, now in
            let access = try db.projects.find(slug, for: caller, needing: .owner)
            return try MemberImport(caller: caller, access: access, canSendMail: canSendMail, db: db, now: now).run(
                sheet)
        }
    }
}
