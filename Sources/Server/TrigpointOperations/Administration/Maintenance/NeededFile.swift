import Cryptography
import Database
import Foundation
import SystemSupport
import TrigpointStore

/// A file that a database names.
struct NeededFile: Sendable {
    let file: StoredFile
    /// Nil for a portrait.
    var hash: SHA256Digest?
    var byteCount: Int?
}

/// A part of a store's files that is small enough to list in memory.
struct FileBatch: Hashable, Sendable {
    /// All that cannot be made again.
    static let all =
        (0...255).map { FileBatch(hashStart: String(format: "%02x", $0)) } + [FileBatch(hashStart: nil)]

    /// Nil for the portraits.
    private let hashStart: String?

    var prefix: String { hashStart.map { "\(StoredFile.originals)\($0)/" } ?? StoredFile.portraits }
    var picturesPrefix: String? { hashStart.map { "\(StoredFile.pictures)\($0)/" } }

    func needed(by db: Connection) throws -> [NeededFile] {
        guard let hashStart else {
            return try db.rows("SELECT portrait_id FROM users WHERE portrait_id IS NOT NULL") {
                NeededFile(file: .portrait(try $0.next()))
            }
        }
        let isHere: SQL = "sha256 > \(hashStart) AND sha256 < \(hashStart + "g")"
        return try db.rows(
            """
            SELECT sha256, byte_count FROM originals WHERE \(isHere)
            UNION SELECT sha256, byte_count FROM voice_notes WHERE \(isHere)
            """
        ) { row in
            let hash: SHA256Digest = try row.next()
            return NeededFile(file: .original(hash), hash: hash, byteCount: try row.next())
        }
    }
}

enum FileFault: String, Sendable {
    case missing, damaged
}

extension Storage {
    /// Reads the whole file.
    func fault(in needed: NeededFile) async throws -> FileFault? {
        do {
            let file = try await openUnverified(needed.file)
            let hash = try await onDiskThread { try SHA256Digest(of: file) }
            return hash == needed.hash ?? hash ? nil : .damaged
        } catch let error as SystemError where error.fault != nil {
            return error.fault
        }
    }

    /// What is damaged is not passed on, where it could take the place of a good copy.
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
    /// A few at a time, which keeps a disk or a network busy. The results come in any order.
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
