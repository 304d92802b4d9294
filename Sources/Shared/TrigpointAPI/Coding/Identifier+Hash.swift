import Foundation

extension Identifier {
    /// Derives a version 8 UUID from a hash, as in the name-based example of RFC 9562, appendix B.2.
    package init(sha256 hash: [UInt8]) {
        var bytes = hash + [UInt8](repeating: 0, count: 16)
        bytes[6] = bytes[6] & 0x0F | 0x80
        bytes[8] = bytes[8] & 0x3F | 0x80
        self.init(UUID(uuid: bytes.withUnsafeBytes { $0.loadUnaligned(as: uuid_t.self) }))
    }
}
