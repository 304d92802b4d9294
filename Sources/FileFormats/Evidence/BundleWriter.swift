import Certificates
import Cryptography
import Foundation
import SystemSupport
import ZIP

/// Writes an evidence bundle file by file, and seals it with a signed manifest.
///
/// `Sendable` is unchecked because only one task uses it, awaiting each step before the next.
public final class BundleWriter: @unchecked Sendable {
    public typealias Output = @Sendable ([UInt8]) async throws -> Void

    private let archive: ZIPStream
    private let manifest: File

    /// Starts a bundle whose bytes go to `output`.
    ///
    /// - Parameter scratch: An empty file, in which the manifest grows.
    public init(date: Date, scratch: File, output: @escaping Output) throws {
        (archive, manifest) = (try ZIPStream(date: date, output: output), scratch)
    }

    public func add(_ name: String, _ bytes: [UInt8]) async throws {
        try await archive.add(name, bytes)
        try await list(name, SHA256Digest(of: bytes))
    }

    /// Adds a file under the hash that it had on arrival, so that damage in the store cannot be signed as genuine.
    public func add(_ name: String, copying file: File, knownHash: SHA256Digest) async throws {
        try await archive.add(name, copying: file)
        try await list(name, knownHash)
    }

    /// Adds a file whose contents are produced in chunks.
    public func add(_ name: String, _ produce: (_ append: ZIPStream.Sink) async throws -> Void) async throws {
        let hasher = SHA256Hasher()
        try await archive.add(name) { append in
            try await produce { bytes in
                hasher.update(bytes)
                try await append(bytes)
            }
        }
        try await list(name, hasher.finish())
    }

    /// Adds the manifest, its signature and the public key, and finishes the bundle.
    ///
    /// - Parameter pem: The server's private key.
    public func seal(withKey pem: String) async throws {
        let hasher = SHA256Hasher()
        try await archive.add(BundleLayout.manifest, copying: manifest, compressing: true) { hasher.update($0) }
        let signature = try PrivateKey(pem: pem).signature(ofSHA256: hasher.finish().bytes)
        try await archive.add(BundleLayout.manifestSignature, signature)
        try await archive.add(BundleLayout.serverKey, PrivateKey(pem: pem).publicKey())
        try await archive.finish()
    }

    private func list(_ name: String, _ hash: SHA256Digest) async throws {
        try await onDiskThread { [manifest] in try manifest.append(Array("\(hash)  \(name)\n".utf8)) }
    }
}
