import Cryptography
import TrigpointAPI
import TrigpointCommon

/// The name of a file in a `Storage`. The contents under a name never change.
package struct StoredFile: Hashable, Sendable, CustomStringConvertible {
    static let owner = Self(path: "store-id")
    package static let (originals, pictures, portraits, uploads, imports) = (
        "originals/", "pictures/", "portraits/", "uploads/", "imports/"
    )

    package static let maps = "maps/"

    package let path: String

    package init(path: String) {
        self.path = path
    }

    package var description: String { path }
    /// The second component of the path, such as an upload's id.
    package var id: String { String(path.split(separator: "/").dropFirst().first ?? "") }
    /// The expected hash of an original or an upload segment, or nil for other files.
    var digest: SHA256Digest? {
        guard path.hasPrefix(Self.originals) || path.hasPrefix(Self.uploads) else { return nil }
        return SHA256Digest(String(path.suffix(64)))
    }

    /// A photo, a video, a voice note or a document.
    package static func original(_ hash: SHA256Digest) -> Self { Self(path: originals + shardedPath(hash)) }

    package static func picture(_ size: PictureSize, of hash: SHA256Digest, _ retouch: Retouch? = nil) -> Self {
        Self(path: "\(pictures(of: hash))\(size.rawValue)\(retouch.map { "-\($0.fingerprint)" } ?? "").jpg")
    }

    /// A photo's blurred picture. The same file is used for every size.
    package static func blurredPicture(of hash: SHA256Digest, _ retouch: Retouch?) -> Self {
        Self(path: "\(pictures(of: hash))blurred\(retouch.map { "-\($0.fingerprint)" } ?? "").jpg")
    }

    package static func videoCopy(of hash: SHA256Digest) -> Self { Self(path: "\(pictures(of: hash))copy.mp4") }

    package static func page(_ number: Int, side: Int, of hash: SHA256Digest) -> Self {
        Self(path: "\(pictures(of: hash))page-\(number)-\(side).jpg")
    }

    /// Returns the common prefix of the names of an original's rendered pictures.
    package static func pictures(of hash: SHA256Digest) -> String { "\(pictures)\(shardedPath(hash))-" }

    package static func portrait(_ id: Portrait.ID) -> Self { Self(path: "\(portraits)\(id).jpg") }

    package static func mapLayer(_ id: LayerSource.ID) -> Self { Self(path: "\(maps)\(id).mbtiles") }

    package static func segment(_ hash: SHA256Digest, of id: UploadID) -> Self {
        Self(path: "\(segments(of: id))\(hash)")
    }

    package static func segments(of id: UploadID) -> String { "\(uploads)\(id)/" }

    package static func imported(_ id: ReportImport.ID) -> Self { Self(path: "\(imports)\(id)") }

    /// Two levels of folders keep each one small at millions of photos.
    private static func shardedPath(_ hash: SHA256Digest) -> String {
        "\(hash.description.prefix(2))/\(hash.description.dropFirst(2).prefix(1))/\(hash)"
    }
}

/// The picture in a profile. Each new one gets a new id.
package enum Portrait {
    package typealias ID = Identifier<Portrait>
}
