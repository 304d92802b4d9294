import Cryptography
import Foundation
import SystemSupport

/// A file's path, with its size and hash at the time that it was read.
package struct HashedFile: Hashable, Sendable {
    package let path: String
    package let byteCount: Int
    package let digest: SHA256Digest

    package var name: String { URL(filePath: path).lastPathComponent }

    /// Hashes the file, and passes each chunk to `visit`. Blocks the calling thread.
    package init(_ file: File, visit: ([UInt8]) throws -> Void = { _ in }) throws {
        let hasher = SHA256Hasher()
        var count = 0
        try file.forEachChunk { chunk in
            hasher.update(chunk)
            count += chunk.count
            try visit(chunk)
        }
        path = file.path
        byteCount = count
        digest = hasher.finish()
    }
}
