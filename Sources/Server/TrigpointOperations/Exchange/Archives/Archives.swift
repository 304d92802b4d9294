import Cryptography
import Database
import SystemSupport
import TrigpointAPI
import TrigpointCommon
import TrigpointServices
import TrigpointStore
import ZIP

/// Moves a whole project between servers. An archive is a ZIP of its originals and a SQLite database of its rows.
///
/// That database goes through the usual migrations, so every later release can read the archive.
package struct Archives: Sendable {
    static let maxBytes = 10_000_000_000_000
    static let (rowsName, originalsPrefix) = ("project.sqlite", "originals/")

    let store: Store
    let towns: Gazetteer
    let batchDuration: Duration
    let jobs: JobQueue

    /// Takes a snapshot of the project's rows, and returns a function that adds it and the files to a ZIP.
    func writer(for access: ProjectAccess) async throws -> @Sendable (ZIPStream) async throws -> Void {
        let scratch = try await ScratchFolder(in: store.folder)
        try await store.read { db in
            // An archive cannot hold a change that is half made.
            try db.projects.systemAccess(access.key)?.requireNoRunningChange()
            let list = try File(creating: scratch.path("hashes"))
            try PortableDatabase.with(path: scratch.path(Self.rowsName), migrations: Migration.all) { archive in
                try db.pack(project: access.key, into: archive)
                try archive.forEachStoredFile { try list.append(Array($0.description.utf8)) }
            }
        }
        return { zip in
            try await zip.add(Self.rowsName, copying: scratch.open(Self.rowsName), compressing: true)
            let list = try await scratch.open("hashes")
            for offset in stride(from: 0, to: try list.size(), by: 64) {
                let text = try await onDiskThread {
                    String(decoding: try list.read(upTo: 64, at: offset), as: UTF8.self)
                }
                guard let hash = SHA256Digest(text) else { throw Problem.internalError }
                try await zip.add(Self.originalsPrefix + text, copying: store.files.open(.original(hash)))
            }
        }
    }

    /// Imports an archive, completely or not at all. Only admins may, because its rows are trusted and include users.
    package func restore(from source: FileSource, slug: String? = nil, as caller: Caller) async throws
        -> RestoredProject
    {
        try caller.requireAdmin()
        let received = try await source.receive(into: store.folder, upTo: Self.maxBytes)
        let scratch = try await ScratchFolder(in: store.folder)
        let slug = slug ?? received.values[Parameter.newSlug.name]?.nonEmpty
        defer { jobs.wake() }
        do {
            let archive = try await onDiskThread {
                try unpack(received.incoming.path, to: scratch)
                return try ReceivedArchive(
                    UnpackedArchive(folder: scratch.folder), slug: slug, towns: towns, for: caller, at: store.clock())
            }
            defer { withExtendedLifetime(scratch) {} }
            let newcomers = try await importer(of: archive, by: caller.user).run()
            return try await store.read { db in
                RestoredProject(
                    project: try db.projects.find(archive.project.slug, for: caller).payload,
                    reports: archive.reportCount, newcomers: newcomers)
            }
        } catch is NewerSchemaError {
            throw Problem.unreadableFile("The archive comes from a newer release. Upgrade this server first.")
        } catch is ZIPError {
            throw Problem.unreadableFile("The file is no ZIP, or is damaged or cut short.")
        } catch let error as DatabaseError where !error.isOutOfSpace && !error.isUnavailable {
            throw Problem.unreadableFile(
                "The archive’s \(Self.rowsName) is damaged, or clashes with what is here: \(error.message).")
        } catch is DecodingError {
            throw Problem.damagedArchive
        }
    }

    /// Takes over the imports that this server was running when it stopped, and returns a function that finishes them.
    ///
    /// Call it before long writes run, because they erase an import that nobody attends.
    package func resumeImports(log: Log) async throws -> @Sendable () async -> Void {
        var importers: [ArchiveImporter] = []
        for name in try await onDiskThread({ try FileSystem.names(in: store.folder.arrivingArchives) }) {
            let archive = UnpackedArchive(folder: "\(store.folder.arrivingArchives)/\(name)")
            let project = try await store.write { db, now in
                try RunningChange.ID(name).flatMap { try ArrivingProject(resuming: $0, db, at: now) }
            }
            if let project {
                importers.append(ArchiveImporter(archive, into: project, store, batchDuration: batchDuration))
            } else {
                await archive.discard()
            }
        }
        return { [importers] in
            await withDiscardingTaskGroup { group in
                for importer in importers {
                    group.addTask {
                        defer { jobs.wake() }
                        do {
                            _ = try await importer.run()
                        } catch {
                            if !Task.isCancelled { log.error("importing an archive: \(error)") }
                        }
                    }
                }
            }
        }
    }

    /// Inserts the project's own row, and returns what copies the rest.
    private func importer(of archive: ReceivedArchive, by user: User?) async throws -> ArchiveImporter {
        let (id, slug) = (archive.project.id, archive.project.slug)
        try await ArrivingProject.abandonImport(of: id, in: store)
        let empty = try await store.noRows(of: "projects")
        let row = try await archive.unpacked.read { try $0.rows(after: empty) }
        let project = try await store.write { db, now in
            if let slug: String = try db.value("SELECT slug FROM projects WHERE id = \(id)") {
                throw Problem(
                    409, .idReused, "Already here", "This server has that project already, as \(slug.quoted).")
            }
            guard try !db.exists("SELECT 1 FROM projects WHERE slug = \(slug)") else {
                throw Problem.alreadyTaken("slug", slug)
            }
            let key = ProjectKey(try db.insertWithNewKeys(row).first ?? 0)
            return try ArrivingProject(key: key, rowCount: archive.rowCount, by: user, db, at: now)
        }
        let kept = try await archive.unpacked.kept(at: "\(store.folder.arrivingArchives)/\(project.write)")
        return ArchiveImporter(kept, into: project, store, batchDuration: batchDuration)
    }

    private func unpack(_ path: String, to scratch: ScratchFolder) throws {
        let zip = try ZIPReader(path: path, maxDirectoryBytes: store.memory.capacity / 5)
        while let entry = try zip.nextEntry() {
            let hash =
                entry.name.hasPrefix(Self.originalsPrefix)
                ? SHA256Digest(String(entry.name.dropFirst(Self.originalsPrefix.count))) : nil
            let target = scratch.path(hash?.description ?? Self.rowsName)
            guard hash != nil || entry.name == Self.rowsName, !FileSystem.exists(target) else { continue }
            let (file, hasher) = (try File(creating: target), SHA256Hasher())
            while let bytes = try zip.nextChunk() {
                try file.append(bytes)
                hasher.update(bytes)
            }
            guard hash == nil || hasher.finish() == hash else {
                throw Problem.unreadableFile("The file \(entry.name) in the archive has been altered.")
            }
            try file.sync()
        }
        guard FileSystem.exists(scratch.path(Self.rowsName)) else {
            throw Problem.unreadableFile("The ZIP has no \(Self.rowsName), so it is not a project’s archive.")
        }
    }
}

extension Connection {
    fileprivate func pack(project: ProjectKey, into archive: Connection) throws {
        var people: [SQL] = []
        for (table, _, blanks) in Table.archived {
            let rows = table.rows(ofProject: project)
            try copyRows(of: table.name, where: rows, to: archive) { row in
                for column in blanks { row[column] = .null }
                return true
            }
            people += table.account.map { "id IN (SELECT \($0.name) FROM \(table.name) WHERE \(rows))" }
        }
        let isUsed: SQL =
            "sha256 IN (SELECT sha256 FROM photos JOIN reports ON key = report_key WHERE project_key = \(project))"
        try copyRows(of: "originals", where: isUsed, to: archive)
        try copyRows(of: "users", where: .any(people), to: archive) { row in
            row.merge(ArchivedUsers.clearedColumns) { $1 }
            return true
        }
    }

    func forEachStoredFile(_ visit: (SHA256Digest) throws -> Void) throws {
        let query = OriginalQueries.tablesOfOtherFiles.reduce("SELECT sha256 FROM originals") { query, table -> SQL in
            "\(query) UNION SELECT sha256 FROM \(table)"
        }
        try forEachRow(query) { try visit($0["sha256"]) }
    }
}
