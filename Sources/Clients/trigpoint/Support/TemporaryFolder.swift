import Foundation
import SystemSupport

/// A folder that is deleted when this object is released.
final class TemporaryFolder: Sendable {
    let path = FileManager.default.temporaryDirectory.appending(path: "trigpoint-\(UUID())").path

    init() async throws { try await onDiskThread { [path] in try FileSystem.createFolder(path) } }

    deinit { FileSystem.discard(path) }
}
