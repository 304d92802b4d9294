import Cryptography
import Database
import Foundation
import SystemSupport
import TrigpointStore

/// A stored file that the database refers to.
struct NeededFile: Sendable {
    let file: StoredFile
    /// The expected hash, or nil if none is recorded, as for a portrait.
    var hash: SHA256Digest?
    var byteCount: Int?
}

/// A subset of a store's files that is small enough to list in memory.
enum FileBatch: Hashable, Sendable {
    /// The originals, by the first two hex digits of their hashes.
    case originals(hashStart: String)
    case portraits, mapLayers

    /// The batches of all files that cannot be regenerated.
    static let all = (0...255).map { originals(hashStart: String(format: "%02x", $0)) } + [portraits, mapLayers]
    /// The store's first format with map layers. A backup may be older.
    private static let layersFormat = 23

    var prefix: String {
        switch self {
        case .originals(let hashStart): "\(StoredFile.originals)\(hashStart)/"
        case .portraits: StoredFile.portraits
        case .mapLayers: StoredFile.maps
        }
    }

    var picturesPrefix: String? {
        if case .originals(let hashStart) = self { "\(StoredFile.pictures)\(hashStart)/" } else { nil }
    }

    func needed(by db: Connection) throws -> [NeededFile] {
        switch self {
        case .originals(let hashStart): return try originals(startingWith: hashStart, in: db)
        case .portraits:
            return try db.rows("SELECT portrait_id FROM users WHERE portrait_id IS NOT NULL") {
                NeededFile(file: .portrait(try $0["portrait_id"]))
            }
        case .mapLayers:
            guard try db.schemaFormat() >= Self.layersFormat else { return [] }
            return try db.rows("SELECT id, sha256, byte_count FROM map_layers WHERE sha256 IS NOT NULL") {
                try NeededFile(file: .mapLayer($0["id"]), hash: $0["sha256"], byteCount: $0["byte_count"])
            }
        }
    }

    private func originals(startingWith hashStart: String, in db: Connection) throws -> [NeededFile] {
        let isHere: SQL = "sha256 > \(hashStart) AND sha256 < \(hashStart + "g")"
        return try db.originals.all(where: isHere).map { NeededFile(file: .original($0), hash: $0, byteCount: $1) }
    }
}

enum FileFault: String, Sendable {
    case missing, damaged
}

extension Storage {
    /// Reads the whole file to check it. Returns nil if it is intact.
    func fault(in needed: NeededFile) async throws -> FileFault? {
        do {
            let file = try await openUnverified(needed.file)
            let hash = try await onDiskThread { try SHA256Digest(of: file) }
            return hash == needed.hash ?? hash ? nil : .damaged
        } catch let error as SystemError where error.fault != nil {
            return error.fault
        }
    }

    /// Copies a file, or returns its fault. A damaged file is not copied, because it could overwrite a good copy.
    func copy(_ needed: NeededFile, to target: any Storage, through scratch: DataFolder) async throws -> FileFault? {
        let copy = try await IncomingFile(in: scratch)
        do {
            try await copy.append(contentsOf: openUnverified(needed.file))
        } catch let error as SystemError where error.fault != nil {
            return error.fault
        }
        guard copy.hash == needed.hash ?? copy.hash else { return .damaged }
        try await copy.keep(as: needed.file, in: target)
        return nil
    }
}

extension SystemError {
    fileprivate var fault: FileFault? { isMissingFile ? .missing : isUnreadableMedium ? .damaged : nil }
}

extension Sequence where Element: Sendable {
    /// Maps up to eight elements at a time, which keeps a disk or network busy. The results are in no particular order.
    func mapConcurrently<Value: Sendable>(
        _ work: @escaping @Sendable (Element) async throws -> Value
    ) async throws -> [Value] {
        try await withThrowingTaskGroup(of: Value.self) { group in
            var values: [Value] = []
            for (index, element) in enumerated() {
                if index >= 8, let value = try await group.next() { values.append(value) }
                group.addTask { try await work(element) }
            }
            return try await group.reduce(into: values) { $0.append($1) }
        }
    }
}
