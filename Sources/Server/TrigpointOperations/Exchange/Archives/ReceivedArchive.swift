import Cryptography
import Database
import SystemSupport
import TrigpointAPI
import TrigpointCommon
import TrigpointServices
import TrigpointStore

/// An unpacked archive, checked and upgraded, whose rows only need copying. That work is done in the archive's own
/// database, where it holds up nobody.
struct ReceivedArchive: Sendable {
    /// The tables to copy, in order. The map's index is built in the archive.
    static let tables = Table.archived.map(\.table.name) + ["map_cells"]

    let project: ProjectRecord
    let rowCount: Int
    let reportCount: Int
    let unpacked: UnpackedArchive

    /// This blocks the thread.
    init(_ unpacked: UnpackedArchive, slug: String?, towns: Gazetteer, for caller: Caller, at now: Timestamp) throws {
        self.unpacked = unpacked
        (project, rowCount, reportCount) = try unpacked.open { archive in
            try archive.run("UPDATE projects SET pending = NULL")
            let found = try archive.projects.list(where: "TRUE", seenBy: caller.user, limit: 2)
            guard var project = found.first?.project, try archive.value("SELECT COUNT(*) FROM projects") == 1 else {
                throw Problem.unreadableFile("The archive must hold one project.")
            }
            project.slug = slug ?? project.slug
            _ = try project.validated()
            try Self.requireFiles(of: archive, in: unpacked)
            try Self.requireKeysInRange(archive)
            try archive.run("UPDATE projects SET slug = \(project.slug)")
            // Disable webhooks: the old server may still send them, and its admin's permissions do not apply here.
            try archive.run("UPDATE webhooks SET is_enabled = \(false), allows_private_address = \(false)")
            try Self.checkSignatures(archive)
            try archive.mapIndex.rebuild(in: archive.projects.find(project.slug, for: caller))
            while try ProjectUpgrade.advance(in: archive, towns: { towns }, at: now) {}
            let counts = try Self.tables.map { try archive.count("SELECT 1 FROM \($0)", upTo: .max) }
            let reports = try archive.count("SELECT 1 FROM reports WHERE erased_at IS NULL", upTo: .max)
            // Each report counts once more, for the search index.
            return (project, counts.reduce(reports, +), reports)
        }
    }

    private static func requireFiles(of archive: Connection, in unpacked: UnpackedArchive) throws {
        try archive.forEachStoredFile { hash in
            guard FileSystem.exists(unpacked.path(of: hash)) else {
                throw Problem.unreadableFile("The archive lacks the file \(Archives.originalsPrefix)\(hash).")
            }
        }
    }

    private static func requireKeysInRange(_ archive: Connection) throws {
        for table in tables where try archive.columns(of: table).contains("key") {
            guard try !archive.exists("SELECT 1 FROM \(table) WHERE key < 1 OR key >= \(Int64(1) << 40)") else {
                throw Problem.unreadableFile("The archive’s keys are out of range.")
            }
        }
    }

    /// Verifies the signatures that the archive marks as valid, and marks those that fail as invalid.
    private static func checkSignatures(_ archive: Connection) throws {
        var broken: [Photo.ID] = []
        try archive.forEachRow(
            """
            SELECT photos.id, \(SQL.sentHash) AS sha256, COALESCE(signed_record, '') AS record_text, signature, devices.public_key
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
}
