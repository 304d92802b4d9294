import SystemSupport
import TrigpointAPI
import TrigpointServices
import TrigpointStore

extension Administration {
    package func eraseUser(_ name: String, includingRecords: Bool) async throws -> KeptRecords {
        try await store.confirmPairing()
        let user = try await store.read { try $0.users.findIncludingDeleted(name) }
        return try await AccountErasure(store: store).delete(user, includingRecords: includingRecords, by: nil)
    }

    @discardableResult
    package func setDeactivated(_ isDeactivated: Bool, user name: String) async throws -> User {
        try await store.write { try $0.users.setDeactivated(isDeactivated, user: name, at: $1) }
    }

    /// Exports a user's personal data. It writes a temporary file first, so `path` never holds a partial export.
    package func exportUser(_ name: String, to path: String) async throws {
        try await store.confirmPairing()
        let user = try await store.read { try $0.users.findIncludingDeleted(name) }
        let unfinished = "\(path).\(UInt32.random(in: 0 ... .max)).part"
        defer { FileSystem.discard(unfinished) }
        let file = try File(creating: unfinished)
        try await PersonalData(store: store).write(of: user) { bytes in
            try await onDiskThread { try file.append(bytes) }
        }
        try file.sync()
        try FileSystem.move(unfinished, to: path)
    }
}
