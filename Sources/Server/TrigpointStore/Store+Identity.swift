import Cryptography
import Database
import SystemSupport
import TrigpointAPI

// The database and the files can be in different places. Both hold the store's id, so that a mismatch is detected.

extension Store {
    package typealias ID = Identifier<Store>

    /// Returns the store's id, creating it on first use, and whether the file storage has been marked with it.
    package func identity() async throws -> (id: ID, isPaired: Bool) {
        if let known = try await read({ try $0.identity.find() }) { return known }
        return try await write { db, _ in
            if let known = try db.identity.find() { return known }
            let id = ID()
            try db.run("INSERT INTO identity (id, is_paired) VALUES (\(id), \(false))")
            return (id, false)
        }
    }

    /// Throws unless the file storage belongs to this database, and marks a new storage with the store's id. This keeps
    /// photos from being stored where no other server would find them.
    package func confirmPairing() async throws {
        let (id, isPaired) = try await identity()
        if location.isEmbedded, !isPaired { return }
        let hasPhotos = try await read { try $0.exists("SELECT 1 FROM originals") }
        switch try await files.owner() {
        case id where isPaired || !hasPhotos: break
        // A restored or leftover database would delete files that the live one still refers to.
        case id: throw StoreError("\(files) belongs to another copy of this store. Check --database and --storage.")
        case .some: throw StoreError("\(files) holds the files of another store. Check --database and --storage.")
        case nil:
            guard !isPaired, !hasPhotos else {
                throw StoreError(
                    "this store's files are not in \(files). Give the right --storage, or move them with “trigpoint migrate”."
                )
            }
            guard try await files.list(StoredFile.originals).isEmpty else { throw StoreError(orphansIn: "\(files)") }
            try await files.setOwner(id, scratch: folder)
        }
        if !isPaired { try await write { db, _ in try db.identity.setPaired(true) } }
    }
}

extension DataFolder {
    /// Throws if the folder has originals but its database is missing or empty. A new store there would look healthy
    /// and hide the loss. This blocks the thread.
    ///
    /// Call it before opening the database for writing, because SQLite discards the write-ahead log of an empty file.
    func requireDatabaseIfOriginalsExist() throws {
        func holdsFiles(_ folder: String) throws -> Bool {
            try FileSystem.names(in: folder).contains {
                try SHA256Digest($0) != nil || holdsFiles("\(folder)/\($0)")
            }
        }
        guard try holdsFiles("\(path)/originals") else { return }
        var isEmpty = FileSystem.size(of: database) ?? 0 == 0
        if !isEmpty {
            // An unreadable database is reported later, when it is opened.
            _ = try? DatabaseFile(path: database) { db in
                isEmpty = try !db.exists("SELECT 1 FROM sqlite_schema") || db.identity.isStoreUnused()
            }
        }
        if isEmpty { throw StoreError(orphansIn: path) }
    }
}

extension StoreError {
    fileprivate init(orphansIn place: String) {
        self.init(
            "\(place) holds originals, but the database is missing or empty. Check --data and --database, or run “trigpoint restore”. To start a new store there, move originals/ away."
        )
    }
}

extension Connection {
    package var identity: IdentityQueries { IdentityQueries(db: self) }
}

/// The queries for the `identity` table, whose single row describes the store itself.
package struct IdentityQueries {
    let db: Connection

    package func find() throws -> (id: Store.ID, isPaired: Bool)? {
        try db.rows("SELECT id, is_paired FROM identity") {
            try (id: $0["id", as: Store.ID.self], isPaired: $0["is_paired", as: Bool.self])
        }.first
    }

    package func setPaired(_ isPaired: Bool) throws { try db.run("UPDATE identity SET is_paired = \(isPaired)") }

    /// Whether the store has no users and no projects.
    package func isStoreUnused() throws -> Bool {
        try !db.exists("SELECT 1 FROM users UNION ALL SELECT 1 FROM projects")
    }
}

extension Storage {
    package func owner() async throws -> Store.ID? {
        do {
            let file = try await open(.owner)
            return Store.ID(String(decoding: try await onDiskThread { try file.read(upTo: 36) }, as: UTF8.self))
        } catch let error as SystemError where error.isMissingFile {
            return nil
        }
    }

    package func setOwner(_ id: Store.ID, scratch: DataFolder) async throws {
        let file = try await IncomingFile(in: scratch)
        try await file.append(Array("\(id)\n".utf8))
        try await file.keep(as: .owner, in: self)
    }
}
