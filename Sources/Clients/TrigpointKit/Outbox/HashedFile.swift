import Cryptography
import Foundation
import SystemSupport

/// A file as it was when it was read.
package struct HashedFile: Hashable, Sendable {
    package let path: String
    package let byteCount: Int
    package let digest: SHA256Digest

    package var name: String { URL(filePath: path).lastPathComponent }

    /// Blocks while it reads the file, and passes each piece on to `visit`.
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
