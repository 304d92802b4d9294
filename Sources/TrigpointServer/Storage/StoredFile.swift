import Cryptography
import TrigpointAPI

/// The name of a file in a `Storage`. What a name stands for never changes.
struct StoredFile: Hashable, Sendable, CustomStringConvertible {
    static let owner = Self(path: "store-id")
    static let (originals, pictures, portraits, uploads, imports) = (
        "originals/", "pictures/", "portraits/", "uploads/", "imports/"
    )

    let path: String

    var description: String { path }
    /// What follows its kind's folder: the id of an upload, say.
    var id: String { String(path.split(separator: "/").dropFirst().first ?? "") }
    /// What the bytes of an original or a segment must hash to. Nil for other files.
    var digest: SHA256Digest? {
        guard path.hasPrefix(Self.originals) || path.hasPrefix(Self.uploads) else { return nil }
        return SHA256Digest(String(path.suffix(64)))
    }

    /// A photo or a voice note.
    static func original(_ hash: SHA256Digest) -> Self { Self(path: originals + spread(hash)) }

    static func picture(_ size: PictureSize, of hash: SHA256Digest, _ retouch: Retouch? = nil) -> Self {
        Self(path: "\(pictures(of: hash))\(size.rawValue)\(retouch.map { "-\($0.fingerprint)" } ?? "").jpg")
    }

    /// One file serves for every size.
    static func blurredPicture(of hash: SHA256Digest, _ retouch: Retouch?) -> Self {
        Self(path: "\(pictures(of: hash))blurred\(retouch.map { "-\($0.fingerprint)" } ?? "").jpg")
    }

    /// What the names of all its pictures start with.
    static func pictures(of hash: SHA256Digest) -> String { "\(pictures)\(spread(hash))-" }

    static func portrait(_ id: Portraits.ID) -> Self { Self(path: "\(portraits)\(id).jpg") }

    static func segment(_ hash: SHA256Digest, of id: UploadID) -> Self { Self(path: "\(segments(of: id))\(hash)") }

    static func segments(of id: UploadID) -> String { "\(uploads)\(id)/" }

    static func imported(_ id: ReportImport.ID) -> Self { Self(path: "\(imports)\(id)") }

    /// Two levels of folders keep each one small at millions of photos.
    private static func spread(_ hash: SHA256Digest) -> String {
        "\(hash.description.prefix(2))/\(hash.description.dropFirst(2).prefix(1))/\(hash)"
    }
}
