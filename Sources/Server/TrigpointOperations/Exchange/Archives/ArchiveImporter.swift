import Cryptography
import Database
import TrigpointAPI
import TrigpointCommon
import TrigpointServices
import TrigpointStore

/// Copies an archive's rows into the store. Ids are kept, because signatures cover them. Integer keys are shifted past
/// the store's highest.
struct ArchiveImporter {
    /// The values that replace private `users` columns. An account belongs to its user and server, not to a project.
    static let clearedUserColumns: [String: DatabaseValue] = [
        "email": .null, "email_key": .null, "phone": .null, "password_hash": .null, "portrait_id": .null,
        "is_admin": false.databaseValue, "notification_mail": NotificationChannels.MailState.off.databaseValue,
    ]

    let archive, db: Connection
    let towns: Gazetteer
    let now: Timestamp

    func importProject(slug chosen: String?, for caller: Caller) throws -> RestoredProject {
        let found = try archive.projects.list(where: "TRUE", seenBy: caller.user, limit: 2)
        guard var project = found.first?.project, found.count == 1 else {
            throw Problem.unreadableFile("The archive must hold one project.")
        }
        project.slug = chosen ?? project.slug
        _ = try project.validated()
        if let slug: String = try db.value("SELECT slug FROM projects WHERE id = \(project.id)") {
            throw Problem(409, .idReused, "Already here", "This server has that project already, as \(slug.quoted).")
        }
        guard try !db.exists("SELECT 1 FROM projects WHERE slug = \(project.slug)") else {
            throw Problem.alreadyTaken("slug", project.slug)
        }

        try db.deferForeignKeys()
        let newcomers = try copyUsers()
        try archive.run("UPDATE projects SET slug = \(project.slug)")
        // Disable webhooks: the old server may still be sending them, and its admin's permissions do not apply here.
        try archive.run("UPDATE webhooks SET is_enabled = \(false), allows_private_address = \(false)")
        try checkSignatures()
        try archive.copyRows(of: "originals", to: db, skippingKnown: true)
        try copyTables()
        try db.mapIndex.rebuild(in: db.projects.find(project.slug, for: caller))
        while try ProjectUpgrade.advance(in: db, towns: { towns }, at: now) {}

        let access = try db.projects.find(project.slug, for: caller)
        try archive.forEachRow("SELECT sha256 FROM originals") {
            try db.jobs.enqueue(RenderPictures(sha256: $0["sha256"]), at: now)
        }
        let keys: [ReportKey] = try db.values(
            "SELECT key FROM reports WHERE project_key = \(access.key) AND erased_at IS NULL ORDER BY key"
        )
        if keys.count <= Importer.maxIndexedAtOnce {
            for key in keys { try db.reportWriter.updateSearchIndex(for: key) }
        } else {
            for job in IndexReports.covering(keys) { try db.jobs.enqueue(job, lane: IndexReports.kind, at: now) }
        }
        return RestoredProject(project: access.payload, reports: keys.count, newcomers: newcomers)
    }

    /// Copies the users who are new here, and returns the names of the members among them. A name that is already taken
    /// gets a numeric suffix.
    private func copyUsers() throws -> [String] {
        var members: [String] = []
        try archive.copyRows(of: "users", to: db) { row in
            let (id, name) = (row["id"].flatMap(User.ID.init), row["name"].flatMap(String.init(databaseValue:)) ?? "")
            guard try !db.exists("SELECT 1 FROM users WHERE id = \(id)") else { return false }
            row.merge(Self.clearedUserColumns) { $1 }
            guard row["name_key"] != id.map({ .text(User.nameKey(ofNameless: $0)) }) else { return true }
            var (free, number) = (name, 1)
            while try db.users.isTaken(name: free) {
                number += 1
                free = "\(name)-\(number)"
            }
            (row["name"], row["name_key"]) = (.text(free), .text(free.comparisonKey))
            if try archive.exists("SELECT 1 FROM members WHERE user_id = \(id)") { members.append(free) }
            return true
        }
        return members.sorted()
    }

    /// Verifies the signatures that the archive marks as valid, and marks those that fail as invalid.
    private func checkSignatures() throws {
        var broken: [Photo.ID] = []
        try archive.forEachRow(
            """
            SELECT photos.id, sha256, COALESCE(signed_record, '') AS record_text, signature, devices.public_key
            FROM photos LEFT JOIN devices ON devices.id = device_id WHERE signature_status = \(PhotoSignature.Status.valid)
            """
        ) { row in
            let (id, hash): (Photo.ID, SHA256Digest) = try (row["id"], row["sha256"])
            let capture = try SignedCapture(
                record: row["record_text"], signature: row["signature"], publicKey: row["public_key"])
            if !CheckedCapture(capture, of: hash).isIntact { broken.append(id) }
        }
        for id in broken {
            try archive.run("UPDATE photos SET signature_status = \(PhotoSignature.Status.invalid) WHERE id = \(id)")
        }
    }

    private func copyTables() throws {
        let offsets = try Table.archived.map(\.table).map { table -> Int64? in
            guard try db.columns(of: table.name).contains("key") else { return nil }
            let ends: [Int64] = try ["MIN", "MAX" as SQL].map {
                try archive.value("SELECT \($0)(key) FROM \(table.name)") ?? 1
            }
            guard ends[0] >= 1, ends[1] < 1 << 40 else {
                throw Problem.unreadableFile("The archive’s keys are out of range.")
            }
            return try (db.value("SELECT MAX(key) FROM \(table.name)") ?? 0) - ends[0] + 1
        }
        let references = zip(Table.archived, offsets).flatMap { entry, offset in
            entry.references.map { ($0, offset) }
        }
        for (table, offset) in zip(Table.archived.map(\.table), offsets) {
            try archive.copyRows(of: table.name, to: db) { row in
                // A key of zero means "none", and is not shifted.
                for case (let column, let offset?) in references + [("key", offset)] {
                    if case .integer(let key) = row[column], key != 0 { row[column] = .integer(key &+ offset) }
                }
                return true
            }
        }
    }
}
