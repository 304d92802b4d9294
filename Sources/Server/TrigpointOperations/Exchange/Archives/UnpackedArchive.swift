import Cryptography
import Database
import SystemSupport
import TrigpointAPI
import TrigpointStore

/// A folder with an archive's database and originals.
struct UnpackedArchive: Sendable {
    let folder: String

    var rowsPath: String { "\(folder)/\(Archives.rowsName)" }

    func path(of original: SHA256Digest) -> String { "\(folder)/\(original)" }

    /// This blocks the thread.
    func open<Value>(_ body: (Connection) throws -> Value) throws -> Value {
        try PortableDatabase.with(path: rowsPath, migrations: Migration.all, body)
    }

    func read<Value: Sendable>(_ body: @escaping @Sendable (Connection) throws -> Value) async throws -> Value {
        try await onDiskThread { try open(body) }
    }

    /// Moves the folder to where it survives a restart. The originals must have been synced.
    func kept(at path: String) async throws -> UnpackedArchive {
        try await onDiskThread {
            for each in [rowsPath, folder] { try File(reading: each).sync() }
            try FileSystem.move(folder, to: path)
        }
        return UnpackedArchive(folder: path)
    }

    /// Copies an original back from the store, if a server moved it there and stopped before it wrote the row.
    func recover(_ hash: SHA256Digest, from store: Store) async throws {
        guard try await onDiskThread({ !FileSystem.exists(path(of: hash)) }) else { return }
        let stored = try await store.files.open(.original(hash))
        try await onDiskThread {
            let copy = try File(creating: store.folder.newIncomingPath())
            try stored.forEachChunk { try copy.append($0) }
            try copy.sync()
            try FileSystem.move(copy.path, to: path(of: hash))
        }
    }

    func discard() async { try? await onDiskThread { FileSystem.discard(folder) } }
}
