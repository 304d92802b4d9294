import Foundation
import SystemSupport
import TrigpointKit

extension Outbox {
    /// Runs `body` with the user's outbox or, when that is in use or cannot be written, with a temporary one.
    ///
    /// The outbox only remembers unfinished uploads. The server is always asked which reports exist.
    static func with(folder: String?, _ body: (Outbox) async throws -> Void) async throws {
        if let folder, let outbox = try? await Outbox(folder: URL(filePath: "\(folder)/outbox")) {
            // Drop items that are over a week old. The server has deleted their uploads by then.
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
