import Cryptography
import TrigpointAPI
import TrigpointCommon

/// The name of a file in a `Storage`. What a name stands for never changes.
package struct StoredFile: Hashable, Sendable, CustomStringConvertible {
    static let owner = Self(path: "store-id")
    package static let (originals, pictures, portraits, uploads, imports) = (
        "originals/", "pictures/", "portraits/", "uploads/", "imports/"
    )

    package let path: String

    package init(path: String) {
        self.path = path
    }

    package var description: String { path }
    /// What follows its kind's folder: the id of an upload, say.
    package var id: String { String(path.split(separator: "/").dropFirst().first ?? "") }
    /// What the bytes of an original or a segment must hash to. Nil for other files.
    var digest: SHA256Digest? {
        guard path.hasPrefix(Self.originals) || path.hasPrefix(Self.uploads) else { return nil }
        return SHA256Digest(String(path.suffix(64)))
    }

    /// A photo or a voice note.
    package static func original(_ hash: SHA256Digest) -> Self { Self(path: originals + spread(hash)) }

    package static func picture(_ size: PictureSize, of hash: SHA256Digest, _ retouch: Retouch? = nil) -> Self {
        Self(path: "\(pictures(of: hash))\(size.rawValue)\(retouch.map { "-\($0.fingerprint)" } ?? "").jpg")
    }

    /// One file serves for every size.
    package static func blurredPicture(of hash: SHA256Digest, _ retouch: Retouch?) -> Self {
        Self(path: "\(pictures(of: hash))blurred\(retouch.map { "-\($0.fingerprint)" } ?? "").jpg")
    }

    /// What the names of all its pictures start with.
    package static func pictures(of hash: SHA256Digest) -> String { "\(pictures)\(spread(hash))-" }

    package static func portrait(_ id: Portrait.ID) -> Self { Self(path: "\(portraits)\(id).jpg") }

    package static func segment(_ hash: SHA256Digest, of id: UploadID) -> Self {
        Self(path: "\(segments(of: id))\(hash)")
    }

    package static func segments(of id: UploadID) -> String { "\(uploads)\(id)/" }

    package static func imported(_ id: ReportImport.ID) -> Self { Self(path: "\(imports)\(id)") }

    /// Two levels of folders keep each one small at millions of photos.
    private static func spread(_ hash: SHA256Digest) -> String {
        "\(hash.description.prefix(2))/\(hash.description.dropFirst(2).prefix(1))/\(hash)"
    }
}

/// The picture in a profile. Each new one gets a new id.
package enum Portrait {
    package typealias ID = Identifier<Portrait>
}
