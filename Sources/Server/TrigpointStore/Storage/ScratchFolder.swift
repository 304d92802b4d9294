import SystemSupport

/// A temporary folder for imports and exports. It is deleted when this object is released.
package final class ScratchFolder: Sendable {
    package let folder: String

    package init(in data: DataFolder) async throws {
        folder = data.newIncomingPath()
        try await onDiskThread { [folder] in try FileSystem.createFolder(folder) }
    }

    deinit { FileSystem.discard(folder) }

    package func path(_ name: String) -> String { "\(folder)/\(name)" }

    /// Creates a file from the bytes that `produce` appends, and returns it open for reading.
    @discardableResult
    package func write(
        _ name: String, _ produce: (_ append: @escaping @Sendable ([UInt8]) async throws -> Void) async throws -> Void
    ) async throws -> File {
        let file = try await onDiskThread { try File(creating: self.path(name)) }
        try await produce { bytes in try await onDiskThread { try file.append(bytes) } }
        return try await open(name)
    }

    package func open(_ name: String) async throws -> File {
        try await onDiskThread { try File(reading: self.path(name)) }
    }
}
