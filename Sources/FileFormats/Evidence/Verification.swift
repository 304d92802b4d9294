import Cryptography
import Foundation
import ZIP

/// The result of verifying a bundle. It needs nothing but the bundle's file.
public struct Verification: Sendable {
    public struct Unreadable: Error, CustomStringConvertible {
        public let description: String
    }

    public struct Fault: Hashable, Sendable {
        public enum Kind: String, Sendable { case altered, removed, added }

        public let file: String
        public let kind: Kind
    }

    public struct Photo: Hashable, Sendable {
        public enum Signature: String, Sendable {
            /// Signed by a device that its author had enrolled in the project.
            case valid
            /// The signature is correct, but the server did not know the key, or the key had been revoked.
            case unrecognised, revoked
            case unsigned
            /// The photo or its record is not what the device signed.
            case invalid
        }

        public let file: String
        public let signature: Signature
    }

    /// The SHA-256 of the public key in the bundle, or nil if it has none.
    public let fingerprint: SHA256Digest?
    /// Whether that key signed the manifest.
    public let isSealed: Bool
    public let fileCount: Int
    /// The altered, removed and added files, sorted by name.
    public let faults: [Fault]
    public let photos: [Photo]
    public let timestamps: Timestamps

    public var isIntact: Bool {
        isSealed && faults.isEmpty && timestamps.faults.isEmpty && !photos.contains { $0.signature == .invalid }
    }

    /// Reads and verifies the bundle. Blocks the calling thread.
    public init(bundleAt path: String) throws(Unreadable) {
        let contents: BundleContents
        do { contents = try BundleContents(path: path) } catch {
            throw Unreadable(description: "it is not a whole ZIP file (\(error))")
        }
        guard let manifest = contents.kept[BundleLayout.manifest] else {
            throw Unreadable(
                description: "it has no \(BundleLayout.manifest): that was removed, or it is no evidence bundle")
        }
        let key = contents.kept[BundleLayout.serverKey].flatMap(P256PublicKey.init(der:))
        fingerprint = key?.fingerprint
        isSealed = key?.verifies(der: contents.kept[BundleLayout.manifestSignature] ?? [], of: manifest) ?? false

        let listed = Self.entries(in: manifest)
        fileCount = listed.count
        faults = Self.faults(in: contents, listed: listed)
        photos = contents.hashes.keys.sorted().compactMap { Self.photo(original: $0, in: contents) }
        timestamps = Timestamps(in: contents)

        let description: Description? = contents.json(BundleLayout.description)
        if isSealed, faults.isEmpty, description?.version != BundleLayout.version {
            throw Unreadable(description: "it is of a later format; check it with a newer Trigpoint")
        }
    }

    static func entries(in manifest: [UInt8]) -> [String: SHA256Digest] {
        manifest.split(separator: UInt8(ascii: "\n")).reduce(into: [:]) { entries, line in
            entries[String(decoding: line.dropFirst(66), as: UTF8.self)] =
                SHA256Digest(String(decoding: line.prefix(64), as: UTF8.self))
        }
    }

    private static func faults(in contents: BundleContents, listed: [String: SHA256Digest]) -> [Fault] {
        let seal = [BundleLayout.manifest, BundleLayout.manifestSignature, BundleLayout.serverKey]
        return Set(contents.hashes.keys).union(listed.keys).union(seal).sorted().compactMap { name in
            guard let hash = contents.hashes[name] else { return Fault(file: name, kind: .removed) }
            if seal.contains(name) { return hash == nil ? Fault(file: name, kind: .altered) : nil }
            guard let expected = listed[name] else { return Fault(file: name, kind: .added) }
            return hash == expected ? nil : Fault(file: name, kind: .altered)
        }
    }

    /// Checks a photo's signature. Returns nil if the file is not a photo's original.
    private static func photo(original name: String, in contents: BundleContents) -> Photo? {
        guard let files = BundleLayout.Photo(holding: name), name.hasPrefix(files.original(extension: "")) else {
            return nil
        }
        let onArrival = (contents.json(files.facts) as Facts?).flatMap {
            Photo.Signature(rawValue: $0.signature.status)
        }
        guard let signature = contents.kept[files.signature] else {
            return Photo(file: name, signature: onArrival ?? .unsigned == .unsigned ? .unsigned : .invalid)
        }
        let key = contents.kept[files.deviceKey].flatMap(P256PublicKey.init(der:))
        guard key?.verifies(der: signature, of: contents.kept[files.record] ?? []) == true,
            let record: Record = contents.json(files.record), contents.hashes[name]??.description == record.sha256
        else { return Photo(file: name, signature: .invalid) }
        return Photo(file: name, signature: onArrival ?? .unrecognised)
    }
}

private struct Description: Decodable { let version: Int }
private struct Record: Decodable { let sha256: String }

private struct Facts: Decodable {
    struct Signature: Decodable { let status: String }

    let signature: Signature
}

extension BundleContents {
    fileprivate func json<Value: Decodable>(_ name: String) -> Value? {
        kept[name].flatMap { try? JSONDecoder().decode(Value.self, from: Data($0)) }
    }
}
