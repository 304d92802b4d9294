import Certificates
import Cryptography
import Foundation

/// What a bundle's RFC 3161 tokens prove.
public struct Timestamps: Sendable {
    public struct Stamp: Sendable {
        public let file: String
        public let token: TimestampToken
        /// The number of the bundle's photos that it covers.
        public let photoCount: Int
    }

    public private(set) var stamps: [Stamp] = []
    /// The files that claim a timestamp that does not hold.
    public private(set) var faults: [(file: String, cause: String)] = []

    init(in contents: BundleContents) {
        var uncovered: [String: String] = [:]
        for (name, bytes) in contents.kept {
            guard let photo = BundleLayout.Photo(holding: name), name == photo.stamped else { continue }
            if Self.describes(bytes, photo, in: contents) {
                uncovered[SHA256Digest(of: bytes).description] = name
            } else {
                faults.append((name, "the photo or its record is not what was stamped"))
            }
        }
        let folder = BundleLayout.Timestamp.folder
        for name in contents.kept.keys.sorted() where name.hasPrefix(folder) && name.hasSuffix(".tsr") {
            let files = BundleLayout.Timestamp(id: String(name.dropFirst(folder.count).dropLast(4)))
            let hashes = contents.kept[files.hashes] ?? []
            do {
                let token = try TimestampToken(
                    response: contents.kept[name] ?? [], forSHA256: SHA256Digest(of: hashes).bytes)
                let count = hashes.split(separator: UInt8(ascii: "\n")).count {
                    uncovered.removeValue(forKey: String(decoding: $0, as: UTF8.self)) != nil
                }
                stamps.append(Stamp(file: name, token: token, photoCount: count))
            } catch {
                faults.append((name, error.description))
            }
        }
        faults += uncovered.values.map { ($0, "no timestamp covers it") }
        faults.sort { $0.file < $1.file }
    }

    /// Whether a `stamped` file lists exactly the photo's original and record, as they are in the bundle.
    private static func describes(_ stamped: [UInt8], _ photo: BundleLayout.Photo, in contents: BundleContents) -> Bool
    {
        let listed = Verification.entries(in: stamped)
        return listed.keys.contains { $0.hasPrefix(photo.original(extension: "")) }
            && (contents.hashes[photo.record] == nil || listed[photo.record] != nil)
            && listed.allSatisfy { contents.hashes[$0.key] == $0.value }
    }
}
