import Certificates
import Cryptography
import Foundation
import SystemSupport
import ZIP

/// Writes an evidence bundle file by file, and seals it with a signed manifest.
///
/// Unchecked because one task uses it, awaiting each step before the next.
public final class BundleWriter: @unchecked Sendable {
    public typealias Output = @Sendable ([UInt8]) async throws -> Void

    private static let chunkSize = 256 * 1024

    private let archive: ZIPWriter
    private let output: Output
    private let date: Date
    private let manifest: File

    /// - Parameter scratch: An empty file, in which the manifest grows.
    public init(date: Date, scratch: File, output: @escaping Output) throws {
        (archive, self.output, self.date, manifest) = (try ZIPWriter(), output, date, scratch)
    }

    public func add(_ name: String, _ bytes: [UInt8]) async throws {
        try await list(name, write(name, size: bytes.count, compressing: true) { try await $0(bytes) })
    }

    /// Lists the hash that the file had on arrival, so that damage in the store cannot be signed as genuine.
    public func add(_ name: String, copying path: String, knownHash: SHA256Digest) async throws {
        _ = try await copy(onDiskThread { try File(reading: path) }, to: name, compressing: false)
        try await list(name, knownHash)
    }

    /// For a file that is made piece by piece.
    public func add(_ name: String, _ produce: (_ append: ([UInt8]) async throws -> Void) async throws -> Void)
        async throws
    {
        try await list(name, write(name, size: nil, compressing: true, produce))
    }

    /// - Parameter key: The server's private key, in PEM.
    public func seal(withKey key: String) async throws {
        let hash = try await copy(manifest, to: BundleLayout.manifest, compressing: true)
        let (publicKey, signature) = try (
            PrivateKey(pem: key).publicKey(), PrivateKey(pem: key).signature(ofSHA256: hash.bytes)
        )
        for (name, bytes) in [(BundleLayout.manifestSignature, signature), (BundleLayout.serverKey, publicKey)] {
            _ = try await write(name, size: bytes.count, compressing: false) { try await $0(bytes) }
        }
        try archive.finish()
        try await output(archive.takeOutput())
    }

    private func list(_ name: String, _ hash: SHA256Digest) async throws {
        try await onDiskThread { [manifest] in try manifest.append(Array("\(hash)  \(name)\n".utf8)) }
    }

    private func copy(_ file: File, to name: String, compressing: Bool) async throws -> SHA256Digest {
        let size = try await onDiskThread { try file.size() }
        return try await write(name, size: size, compressing: compressing) { append in
            for offset in stride(from: 0, to: size, by: Self.chunkSize) {
                try await append(onDiskThread { try file.read(upTo: Self.chunkSize, at: offset) })
            }
        }
    }

    private func write(
        _ name: String, size: Int?, compressing: Bool,
        _ produce: (_ append: ([UInt8]) async throws -> Void) async throws -> Void
    ) async throws -> SHA256Digest {
        let hasher = SHA256Hasher()
        try archive.beginFile(name, size: size, modified: date, compressing: compressing)
        try await produce { bytes in
            hasher.update(bytes)
            try archive.append(bytes)
            try await output(archive.takeOutput())
        }
        return hasher.finish()
    }
}
