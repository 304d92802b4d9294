import Cryptography
import Foundation
import SystemSupport
import TrigpointAPI

/// Where everything lies on disk.
struct DataFolder: Sendable {
    struct AlreadyServed: Error, CustomStringConvertible {
        let path: String
        var description: String { "another Trigpoint server is already running on \(path)" }
    }

    let path: String

    /// Creates the folder if it is missing. Blocks.
    init(path: String) throws {
        self.path = URL(fileURLWithPath: path).path
        try FileSystem.createFolder(self.path)
    }

    var database: String { "\(path)/trigpoint.sqlite" }
    var uploads: String { "\(path)/uploads" }
    /// Files that are still being written. Nothing here has been acknowledged.
    private var incoming: String { "\(path)/incoming" }

    func original(_ hash: SHA256Digest) -> String { "\(path)/originals/\(Self.spread(hash))" }
    func picture(_ size: PictureSize, of hash: SHA256Digest, _ retouch: Retouch? = nil) -> String {
        "\(path)/pictures/\(Self.spread(hash))-\(size.rawValue)\(retouch.map { "-\($0.fingerprint)" } ?? "").jpg"
    }

    func portrait(_ id: Portraits.ID) -> String { "\(path)/portraits/\(id).jpg" }
    func upload(_ id: UploadID) -> String { "\(uploads)/\(id)" }
    var imports: String { "\(path)/imports" }

    func importedFile(_ id: ReportImport.ID) -> String { "\(imports)/\(id)" }

    func newIncomingPath() -> String { "\(incoming)/\(UUID().uuidString)" }

    /// Keeps other servers out for as long as the returned lock is held, and clears what a crash left unfinished.
    func claimForServing() throws -> File {
        guard let lock = try FileSystem.lock("\(path)/server.lock") else { throw AlreadyServed(path: path) }
        FileSystem.discard(incoming)
        try FileSystem.createFolder(incoming)
        try FileSystem.createFolder(uploads)
        try FileSystem.createFolder(imports)
        return lock
    }

    /// Two levels of folders keep each one small at millions of photos.
    private static func spread(_ hash: SHA256Digest) -> String {
        "\(hash.description.prefix(2))/\(hash.description.dropFirst(2).prefix(1))/\(hash)"
    }
}
