import Foundation

/// An open file, closed when the last reference goes. Every method blocks.
public final class File: Sendable {
    public let path: String
    public let descriptor: Int32

    public convenience init(reading path: String) throws(SystemError) {
        try self.init(path, flags: O_RDONLY)
    }

    /// Creates a file that only its owner can read. Fails if the path exists.
    public convenience init(creating path: String) throws(SystemError) {
        try self.init(path, flags: O_RDWR | O_CREAT | O_EXCL)
    }

    init(_ path: String, flags: Int32) throws(SystemError) {
        self.path = path
        descriptor = try systemCall("open \(path)") { open(path, flags | O_CLOEXEC, 0o600) }
    }

    deinit { close(descriptor) }

    public func size() throws(SystemError) -> Int {
        var status = stat()
        try systemCall("examine \(path)") { fstat(descriptor, &status) }
        return Int(status.st_size)
    }

    /// Reads bytes at an offset. Returns fewer than `count` only at the end of the file.
    public func read(upTo count: Int, at offset: Int = 0) throws -> [UInt8] {
        try [UInt8](unsafeUninitializedCapacity: count) { buffer, filled in
            while let start = buffer.baseAddress, filled < count {
                let received = try systemCall("read \(path)") {
                    pread(descriptor, start + filled, count - filled, off_t(offset + filled))
                }
                if received == 0 { break }
                filled += received
            }
        }
    }

    /// Visits the whole file in pieces, so that memory does not grow with its size.
    public func forEachChunk(_ visit: ([UInt8]) throws -> Void) throws {
        var offset = 0
        while case let chunk = try read(upTo: 256 * 1024, at: offset), !chunk.isEmpty {
            try visit(chunk)
            offset += chunk.count
        }
    }

    public func append(_ bytes: some ContiguousBytes) throws {
        try bytes.withUnsafeBytes { buffer in
            var written = 0
            while let start = buffer.baseAddress, written < buffer.count {
                written += try systemCall("write \(path)") {
                    write(descriptor, start + written, buffer.count - written)
                }
            }
        }
    }

    /// Releases a lock that `FileSystem.lock` took.
    public func unlock() { flock(descriptor, LOCK_UN) }

    /// Flushes the contents to disk, so that they survive a power cut. A new file's name needs `FileSystem.move` as
    /// well.
    public func sync() throws(SystemError) {
        try systemCall("sync \(path)") { fsync(descriptor) }
    }
}
