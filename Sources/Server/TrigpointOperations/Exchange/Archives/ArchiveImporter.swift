import Cryptography
import Database
import TrigpointAPI
import TrigpointCommon
import TrigpointServices
import TrigpointStore

/// Copies an archive's rows into the store in short transactions, and then reveals the project.
///
/// Ids are kept, because signatures cover them. Each row gets a new integer key, in the same order.
struct ArchiveImporter: Sendable {
    /// A reference to a row that is copied later than the row that holds it.
    private struct Link: Sendable {
        let table: SQL
        let column: String
        /// The archive's keys of both rows.
        let key, target: Int64
    }

    /// The table that each column refers to by its `key`.
    private static let references = Dictionary(
        uniqueKeysWithValues: Table.archived.flatMap { entry in entry.references.map { ($0, entry.table.name.text) } }
            + [("newest", "reports")])
    private static let rowsPerStep = 32

    private let store: Store
    private let archive: ReceivedArchive
    private let project: ArrivingProject
    private let batchDuration: Duration
    /// The keys of the tables that have been copied.
    private var keys: [String: KeyMap] = [:]
    private var links: [Link] = []
    private var storedFiles = Set<SHA256Digest>()

    /// Imports the project, completely or not at all.
    static func run(_ archive: ReceivedArchive, into store: Store, batchDuration: Duration, for caller: Caller)
        async throws -> RestoredProject
    {
        var importer = try await ArchiveImporter(archive, store, batchDuration: batchDuration, by: caller.user)
        let project = importer.project
        // Storing a few files in a bucket can take longer than the lease.
        let renewal = Task {
            while (try? await Task.sleep(for: ArrivingProject.lease / 4)) != nil {
                try? await store.write { db, now in try project.renew(db, at: now) }
            }
        }
        defer { renewal.cancel() }
        do {
            return try await importer.copyAll(for: caller)
        } catch {
            // If this fails too, the server erases the rows when the lease ends.
            try? await project.abandon(in: store)
            throw error
        }
    }

    /// Inserts the project's own row.
    private init(_ archive: ReceivedArchive, _ store: Store, batchDuration: Duration, by user: User?) async throws {
        (self.store, self.archive, self.batchDuration) = (store, archive, batchDuration)
        let (id, slug) = (archive.project.id, archive.project.slug)
        try await ArrivingProject.abandonImport(of: id, in: store)
        let empty = try await store.noRows(of: "projects")
        let row = try await archive.read { try $0.rows(after: empty) }
        project = try await store.write { db, now in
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
        keys["projects", default: KeyMap()].append(Int64(databaseValue: row[0, "key"]) ?? 0, as: project.key.number)
    }

    private mutating func copyAll(for caller: Caller) async throws -> RestoredProject {
        let users = try await reserveUsers()
        for table in ReceivedArchive.tables where table.text != "projects" { try await copy(table) }
        _ = try await inBatches(links) { [keys] links, db, _ -> [Int] in
            for link in links {
                guard let key = keys[link.table.text]?[link.key],
                    let target = Self.references[link.column].flatMap({ keys[$0]?[link.target] })
                else { throw Problem.damagedArchive }
                try db.set(link.column, to: .integer(target), inRow: key, of: link.table)
            }
            return []
        }
        try await indexReports()
        return try await store.write { [project, archive] db, now in
            try project.reveal(db, at: now)
            let members = try ArchivedUsers.complete(users, db).filter {
                try db.exists("SELECT 1 FROM members WHERE project_key = \(project.key) AND user_id = \($0.id)")
            }
            return RestoredProject(
                project: try db.projects.find(archive.project.slug, for: caller).payload, reports: archive.reportCount,
                newcomers: members.map(\.name).sorted())
        }
    }

    /// Returns the users whose accounts are to appear with the project.
    private func reserveUsers() async throws -> TableRows {
        let empty = try await store.noRows(of: "users")
        var (rows, waiting) = (empty, empty)
        while true {
            rows = try await archive.read { [rows] in try $0.rows(after: rows) }
            guard !rows.values.isEmpty else { return waiting }
            waiting.values += try await inBatches(rows.values) { try ArchivedUsers.reserve(empty.with($0), $1, at: $2) }
        }
    }

    private mutating func copy(_ table: SQL) async throws {
        let empty = try await store.noRows(of: table)
        var (rows, map) = (empty, KeyMap())
        while true {
            rows = try await archive.read { [rows] in try $0.rows(after: rows) }
            guard !rows.values.isEmpty else { break }
            let translated = try translatingReferences(in: rows)
            guard !["photos", "voice_notes"].contains(table.text) else {
                try await insertWithFiles(translated)
                continue
            }
            let new = try await inBatches(translated.values, counting: true) { values, db, _ in
                try db.insertWithNewKeys(empty.with(values))
            }
            guard Self.references.values.contains(table.text) else { continue }
            for (index, key) in new.enumerated() { map.append(Int64(databaseValue: rows[index, "key"]) ?? 0, as: key) }
        }
        keys[table.text] = map
    }

    private mutating func translatingReferences(in archived: TableRows) throws -> TableRows {
        var rows = archived
        for (position, column) in rows.columns.enumerated() {
            guard let target = Self.references[column] else { continue }
            for index in rows.values.indices {
                // A key of zero means "none".
                guard case .integer(let old) = rows.values[index][position], old != 0 else { continue }
                if let map = keys[target] {
                    guard let new = map[old] else { throw Problem.damagedArchive }
                    rows.values[index][position] = .integer(new)
                } else {
                    let key = Int64(databaseValue: rows[index, "key"]) ?? 0
                    links.append(Link(table: rows.table, column: column, key: key, target: old))
                    rows.values[index][position] = .null
                }
            }
        }
        return rows
    }

    /// Stores each file just before the first row that names it, so that erasing the project finds every file.
    private mutating func insertWithFiles(_ rows: TableRows) async throws {
        let noOriginals = try await store.noRows(of: "originals")
        for start in stride(from: 0, to: rows.values.count, by: Self.rowsPerStep) {
            let some = rows.with(rows.values[start...].prefix(Self.rowsPerStep))
            let hashes = some.values.indices.compactMap { SHA256Digest(databaseValue: some[$0, "sha256"]) }
                .filter { storedFiles.insert($0).inserted }
            let originals = try await archive.read {
                try $0.rows(after: noOriginals, where: "sha256 IN \(list: hashes)")
            }
            let paths = Dictionary(uniqueKeysWithValues: hashes.map { ($0, archive.path(of: $0)) })
            let began = try await store.keep(originals: paths) { [project] db, now in
                let began = ContinuousClock.now
                try project.renew(adding: some.values.count, db, at: now)
                try db.insert(originals, onConflict: .skip)
                try db.insert(some)
                for hash in originals.values.indices.compactMap({ String(databaseValue: originals[$0, "sha256"]) }) {
                    try db.jobs.enqueue(RenderPictures(sha256: hash), at: now)
                }
                return began
            }
            await Store.pause(afterWritingSince: began)
        }
    }

    private func indexReports() async throws {
        let reports = keys["reports"]?.runs.flatMap { run in run.old.map { ReportKey($0 + run.offset) } } ?? []
        _ = try await inBatches(reports, counting: true) { keys, db, _ -> [Int] in
            try db.search.index(newReports: Array(keys))
            return []
        }
    }

    /// Passes the items to `step`, a few at a time, in as many short transactions as that takes.
    ///
    /// - Parameter counting: Whether the items count towards the progress.
    private func inBatches<Item: Sendable, Output: Sendable>(
        _ items: [Item], counting: Bool = false,
        _ step: @escaping @Sendable (ArraySlice<Item>, Connection, Timestamp) throws -> [Output]
    ) async throws -> [Output] {
        var (rest, outputs) = (items[...], [Output]())
        while !rest.isEmpty {
            let batch = try await store.writeThenPause { [rest, project, batchDuration] db, now in
                try project.renew(db, at: now)
                let deadline = ContinuousClock.now + batchDuration
                var (left, outputs) = (rest, [Output]())
                repeat {
                    outputs += try step(left.prefix(Self.rowsPerStep), db, now)
                    left = left.dropFirst(Self.rowsPerStep)
                } while !left.isEmpty && .now < deadline
                if counting { try project.renew(adding: rest.count - left.count, db, at: now) }
                return (left: left, outputs: outputs)
            }
            rest = batch.left
            outputs += batch.outputs
        }
        return outputs
    }
}

extension Store {
    fileprivate func noRows(of table: SQL) async throws -> TableRows {
        try await read { TableRows(table: table, columns: try $0.columns(of: table)) }
    }
}

extension Connection {
    /// Inserts rows. If their table has a `key`, they get the next free ones, which are returned.
    fileprivate func insertWithNewKeys(_ archived: TableRows) throws -> [Int64] {
        var (rows, keys) = (archived, [Int64]())
        if let position = rows.columns.firstIndex(of: "key") {
            let last: Int64 = try value("SELECT MAX(key) FROM \(rows.table)") ?? 0
            keys = rows.values.indices.map { last + 1 + Int64($0) }
            for (index, key) in keys.enumerated() { rows.values[index][position] = .integer(key) }
        }
        try insert(rows)
        return keys
    }
}

extension Problem {
    static let damagedArchive = unreadableFile("The archive’s \(Archives.rowsName) is damaged.")
}
