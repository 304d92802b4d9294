import Cryptography
import Database
import TrigpointStore

/// Makes and stores what is derived from an original. Concurrent calls for the same file share the work.
actor DerivedFiles {
    private let store: Store
    private var inProgress: [StoredFile: Task<Void, any Error>] = [:]

    init(store: Store) { self.store = store }

    func once(for file: StoredFile, _ work: @escaping @Sendable () async throws -> Void) async throws {
        if let task = inProgress[file] { return try await task.value }
        // Others may come to wait for it, so it goes on even if this request's client leaves.
        let task = ReadTicket.$current.withValue(nil) { Task { try await work() } }
        inProgress[file] = task
        defer { inProgress[file] = nil }
        try await task.value
    }

    /// Makes a file unless it exists. `write` gets the original's path and a folder, and returns the new file's path.
    nonisolated func make(
        _ file: StoredFile, from hash: SHA256Digest, _ write: (String, String) async throws -> String
    ) async throws {
        guard try await store.files.size(of: file) == nil else { return }
        try await store.requireRoomForFiles()
        let scratch = try await ScratchFolder(in: store.folder)
        defer { withExtendedLifetime(scratch) {} }
        let path = try await store.files.withPath(of: .original(hash)) { try await write($0, scratch.folder) }
        try await keep([(path, file)], of: hash)
    }

    nonisolated func keep(_ files: [(path: String, name: StoredFile)], of hash: SHA256Digest) async throws {
        for (path, name) in files { try await store.files.put(path, as: name) }
        // The original may have been erased meanwhile.
        if try await !store.read({ try $0.originals.isUsed(hash) }) {
            try await store.files.removeAll(StoredFile.pictures(of: hash))
        }
    }
}
