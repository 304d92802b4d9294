import Foundation
import SystemSupport

/// Streams a ZIP file as it is written, with back-pressure: a slow reader slows the writing.
public struct ZIPStream: Sendable {
    public typealias Sink = ([UInt8]) async throws -> Void

    private static let chunkSize = 256 * 1024

    private let archive: ZIPWriter
    private let date: Date
    private let output: @Sendable ([UInt8]) async throws -> Void

    public init(date: Date, output: @escaping @Sendable ([UInt8]) async throws -> Void) throws {
        (archive, self.date, self.output) = (try ZIPWriter(), date, output)
    }

    public func add(_ name: String, _ bytes: [UInt8]) async throws {
        try await add(name, size: bytes.count) { try await $0(bytes) }
    }

    /// Adds a copy of a file.
    ///
    /// - Parameter compressing: Whether to deflate it. Pass false for a file that is compressed already.
    /// - Parameter observe: Called with each chunk.
    public func add(
        _ name: String, copying file: File, compressing: Bool = false, observe: ([UInt8]) -> Void = { _ in }
    ) async throws {
        let size = try await onDiskThread { try file.size() }
        try await add(name, size: size, compressing: compressing) { append in
            for offset in stride(from: 0, to: size, by: Self.chunkSize) {
                let bytes = try await onDiskThread { try file.read(upTo: Self.chunkSize, at: offset) }
                observe(bytes)
                try await append(bytes)
            }
        }
    }

    /// Adds a file whose contents are produced in chunks.
    public func add(
        _ name: String, size: Int? = nil, compressing: Bool = true,
        _ produce: (_ append: @escaping Sink) async throws -> Void
    ) async throws {
        try archive.beginFile(name, size: size, modified: date, compressing: compressing)
        try await produce { bytes in
            try archive.append(bytes)
            try await output(archive.takeOutput())
        }
    }

    public func finish() async throws {
        try archive.finish()
        try await output(archive.takeOutput())
    }
}
