import Cryptography
import Database
import TrigpointAPI
import TrigpointCommon
import TrigpointServices
import TrigpointStore

/// Copies an archive's rows into the store in short transactions, and then reveals the project.
///
/// Ids are kept, because signatures cover them. Each row gets a new integer key, in the same order.
///
/// The rows always come in the same order, and each transaction counts those that it has copied. So after a restart the
/// importer passes over that many, and goes on.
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
    private let archive: UnpackedArchive
    private let project: ArrivingProject
    private let batchDuration: Duration
    /// The keys of the tables that have been copied.
    private var keys: [String: KeyMap] = [:]
    private var links: [Link] = []
    private var storedFiles = Set<SHA256Digest>()

    /// How many of the coming rows were copied before a restart.
    private var rowsToPass: Int

    init(_ archive: UnpackedArchive, into project: ArrivingProject, _ store: Store, batchDuration: Duration) {
        (self.store, self.archive, self.project, self.batchDuration) = (store, archive, project, batchDuration)
        rowsToPass = project.rowsCopied
    }

    /// Imports the project, completely or not at all, and returns the names of its members who are new here. If the
    /// task is cancelled, the import stays as it is, for the next start.
    func run() async throws -> [String] {
        // Storing a few files in a bucket can take longer than the lease.
        let renewal = Task {
            while (try? await Task.sleep(for: ArrivingProject.lease / 4)) != nil {
                try? await store.write { db, now in try project.renew(db, at: now) }
            }
        }
        defer { renewal.cancel() }
        do {
            var importer = self
            let newcomers = try await importer.copyAll()
            await archive.discard()
            return newcomers
        } catch _ where Task.isCancelled {
            throw CancellationError()
        } catch {
            await archive.discard()
            // If this fails too, the server erases the rows when the lease ends.
            try? await project.abandon(in: store)
            throw error
        }
    }

    private mutating func copyAll() async throws -> [String] {
        let archivedKey: Int64? = try await archive.read { try $0.value("SELECT key FROM projects") }
        keys["projects", default: KeyMap()].append(archivedKey ?? 0, as: project.key.number)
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
        return try await store.write { [project] db, now in
            try project.reveal(db, at: now)
            let members = try ArchivedUsers.complete(users, db).filter {
                try db.exists("SELECT 1 FROM members WHERE project_key = \(project.key) AND user_id = \($0.id)")
            }
            return members.map(\.name).sorted()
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
            let passed = pass(upTo: rows.values.count)
            guard !(["photos"] + OriginalQueries.tablesOfOtherFiles.map(\.text)).contains(table.text) else {
                try await insertWithFiles(translated, from: passed)
                continue
            }
            var new = try await inBatches(Array(translated.values[passed...]), counting: true) { values, db, _ in
                try db.insertWithNewKeys(empty.with(values))
            }
            guard Self.references.values.contains(table.text) else { continue }
            if passed > 0 {
                new = try await copiedKeys(of: table, after: map.lastKey, count: passed) + new
            }
            for (index, key) in new.enumerated() { map.append(Int64(databaseValue: rows[index, "key"]) ?? 0, as: key) }
        }
        keys[table.text] = map
    }

    /// Returns how many of the next rows were copied before a restart.
    private mutating func pass(upTo count: Int) -> Int {
        let passed = min(rowsToPass, count)
        rowsToPass -= passed
        return passed
    }

    private func copiedKeys(of table: SQL, after last: Int64, count: Int) async throws -> [Int64] {
        let rows =
            Table.archived.first { $0.table.name.text == table.text }?.table.rows(ofProject: project.key) ?? "FALSE"
        let keys: [Int64] = try await store.read {
            try $0.values(
                "SELECT key FROM \(table) WHERE \(unindexed: "(\(rows))") AND key > \(last) ORDER BY key LIMIT \(count)"
            )
        }
        guard keys.count == count else { throw Problem.internalError }
        return keys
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
    private mutating func insertWithFiles(_ rows: TableRows, from first: Int) async throws {
        let noOriginals = try await store.noRows(of: "originals")
        storedFiles.formUnion((0..<first).compactMap { SHA256Digest(databaseValue: rows[$0, "sha256"]) })
        for start in stride(from: first, to: rows.values.count, by: Self.rowsPerStep) {
            try Task.checkCancellation()
            let some = rows.with(rows.values[start...].prefix(Self.rowsPerStep))
            let hashes = some.values.indices.compactMap { SHA256Digest(databaseValue: some[$0, "sha256"]) }
                .filter { storedFiles.insert($0).inserted }
            for hash in hashes { try await archive.recover(hash, from: store) }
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
            await Store.pause(for: .now - began)
        }
    }

    private func indexReports() async throws {
        let reports = keys["reports"]?.runs.flatMap { run in run.old.map { ReportKey($0 + run.offset) } } ?? []
        _ = try await inBatches(Array(reports.dropFirst(rowsToPass)), counting: true) { keys, db, _ -> [Int] in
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
            try Task.checkCancellation()
            let batch = try await store.writeThenPause { [rest, project, store, batchDuration] db, now in
                try project.renew(db, at: now)
                let start = ContinuousClock.now
                var (left, outputs) = (rest, [Output]())
                repeat {
                    outputs += try step(left.prefix(Self.rowsPerStep), db, now)
                    left = left.dropFirst(Self.rowsPerStep)
                } while !left.isEmpty && .now - start < store.batchDuration(usually: batchDuration)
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
    func noRows(of table: SQL) async throws -> TableRows {
        try await read { TableRows(table: table, columns: try $0.columns(of: table)) }
    }
}

extension Connection {
    /// Inserts rows. If their table has a `key`, they get the next free ones, which are returned.
    func insertWithNewKeys(_ archived: TableRows) throws -> [Int64] {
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
