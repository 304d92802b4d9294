import Foundation
import SystemSupport
import TrigpointKit

extension Outbox {
    /// Runs `body` with the user's outbox or, when that is in use or cannot be written, with a temporary one.
    ///
    /// The outbox only remembers unfinished photos. Which reports exist is always asked of the server.
    static func with(folder: String?, _ body: (Outbox) async throws -> Void) async throws {
        if let folder, let outbox = try? await Outbox(folder: URL(filePath: "\(folder)/outbox")) {
            // The server will have dropped the uploads of a run that was abandoned so long ago.
            for item in try await outbox.items() where Timestamp.now - item.enqueuedAt > .days(7) {
                try await outbox.remove(item.id)
            }
            return try await body(outbox)
        }
        let temporary = FileManager.default.temporaryDirectory.appending(path: "trigpoint-\(UUID().uuidString)")
        defer { FileSystem.discard(temporary.path) }
        try await body(Outbox(folder: temporary))
    }
}
