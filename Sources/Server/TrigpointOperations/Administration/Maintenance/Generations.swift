import Cryptography
import Database
import Foundation
import SystemSupport
import TrigpointCommon
import TrigpointStore

/// The databases in a backup's folder: the newest as `backup.sqlite`, and those before it in `earlier/`.
/// They share the folder's files. Every method blocks the thread.
package struct Generations: Sendable {
    /// The state that is saved between backup runs.
    struct Manifest: Codable, Sendable {
        /// The SHA-256 of each database. SQLite's own check misses a changed bit within a value.
        var databases: [String] = []
        /// The index in `FileBatch.all` at which the next run continues verifying files.
        var nextShelf = 0

        private enum CodingKeys: String, CodingKey {
            case databases
            case nextShelf = "next_shelf"
        }
    }

    struct Generation: Sendable {
        let path: String
        let hash: String
    }

    static let folderName = "earlier"

    let root: String

    var newest: String { "\(root)/\(DataFolder.backupDatabaseName)" }
    var manifestPath: String { "\(root)/manifest.json" }
    private var earlier: String { "\(root)/\(Self.folderName)" }

    /// The saved manifest, or nil if it is unreadable or missing. Backups by the first release have none.
    var manifest: Manifest? {
        try? JSONDecoder().decode(Manifest.self, from: Data(String(smallFile: manifestPath).utf8))
    }

    /// Returns the databases' paths, newest first. They are ordered by number, because the clock may have been wrong.
    func paths() throws -> [String] {
        (FileSystem.exists(newest) ? [newest] : []) + (try numbered().map { "\(earlier)/\($0.name)" })
    }

    /// Returns the generation at `path`, or nil if its database is damaged.
    func intactGeneration(_ path: String) throws -> Generation? {
        let hash: String
        do {
            hash = try SHA256Digest(of: File(reading: path)).description
        } catch let error as SystemError where error.isUnreadableMedium {
            return nil
        }
        let isIntact = try manifest?.databases.contains(hash) ?? (Self.damage(in: path) == nil)
        return isIntact ? Generation(path: path, hash: hash) : nil
    }

    /// Returns why the database could not be restored, or nil if it is sound.
    static func damage(in path: String) throws -> String? {
        var damage: String?
        do {
            _ = try DatabaseFile(path: path) { db in
                damage =
                    try db.integrityProblems().first
                    ?? db.tables(notMatching: .store).first.map { "\($0) has wrong columns" }
                if try !db.exists("SELECT 1 FROM identity") { damage = "it is empty" }
            }
        } catch let error as DatabaseError where !error.isOutOfSpace {
            return error.message
        }
        return damage
    }

    /// Makes a snapshot the newest generation, and removes all others except `kept`.
    ///
    /// If it is interrupted at any point, every kept database is still in the folder and in the manifest.
    func add(_ snapshot: String, keeping kept: [Generation], nextShelf: Int, in folder: DataFolder) throws {
        let hash = try SHA256Digest(of: File(reading: snapshot)).description
        func writeManifest(_ hashes: [String]) throws {
            let json = try JSONEncoder().encode(Manifest(databases: hashes, nextShelf: nextShelf))
            try folder.writeAtomically(String(decoding: json, as: UTF8.self), at: manifestPath)
        }
        let (hashes, dropped) = ([hash] + kept.map(\.hash), try Set(paths()).subtracting(kept.map(\.path)))
        try writeManifest(hashes + dropped.compactMap { try intactGeneration($0)?.hash })
        if kept.contains(where: { $0.path == newest }) { try FileSystem.move(newest, to: nextEarlierPath()) }
        try FileSystem.move(snapshot, to: newest)
        for path in dropped where path != newest { try FileSystem.remove(path) }
        try writeManifest(hashes)
    }

    /// Returns the path that the newest generation moves to, such as `earlier/0012-2026-05-01T0230Z.sqlite`. It has no
    /// colon, which some file systems reject.
    private func nextEarlierPath() throws -> String {
        let made = try FileManager.default.attributesOfItem(atPath: newest)[.modificationDate] as? Date ?? Date()
        let time = made.ISO8601Format().prefix(16).filter { $0 != ":" }
        return "\(earlier)/\(String(format: "%04d", (try numbered().first?.number ?? 0) + 1))-\(time)Z.sqlite"
    }

    private func numbered() throws -> [(number: Int, name: String)] {
        try FileSystem.names(in: earlier).compactMap { name in
            name.wholeMatch(of: /([0-9]{1,9})-.*\.sqlite/).flatMap { Int($0.1) }.map { (number: $0, name: name) }
        }.sorted { $0.number > $1.number }
    }
}
