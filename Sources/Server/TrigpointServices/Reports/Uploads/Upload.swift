import Database
import Foundation
import Media
import TrigpointAPI

/// A resumable upload, sent with the tus protocol.
package struct Upload: Sendable, RowDecodable {
    /// How long an upload is kept after it last received data.
    static let lifetime = Duration.days(1)

    package let id: UploadID
    package let byteCount: Int
    package var received: Int
    /// The `Upload-Metadata` header, as it was sent.
    package let metadata: String?
    package var expiresAt: Timestamp

    var isFinished: Bool { received == byteCount }

    var fileName: String? { value(for: Tus.fileNameKey) }

    /// Whether its name or type is a video's. That only raises the size limit: the content is checked when it is used.
    var claimsToBeVideo: Bool {
        value(for: "filetype")?.hasPrefix("video/") == true
            || VideoFormat.fileExtensions.contains { fileName?.lowercased().hasSuffix(".\($0)") == true }
    }

    private func value(for key: String) -> String? {
        let pairs = (metadata ?? "").split(separator: ",").map { $0.split(separator: " ") }
        guard let pair = pairs.first(where: { $0.count == 2 && $0[0] == key }) else { return nil }
        return Data(base64Encoded: String(pair[1])).map { String(decoding: $0, as: UTF8.self) }
    }
}

extension Upload {
    package init(row: inout Row) throws {
        try self.init(
            id: row["id"], byteCount: row["byte_count"], received: row["received"], metadata: row["metadata"],
            expiresAt: row["expires_at"])
    }
}

extension Connection {
    var uploads: UploadQueries { UploadQueries(db: self) }
}

/// The queries for resumable uploads.
struct UploadQueries {
    let db: Connection

    /// Returns an upload, or nil if it has expired or belongs to someone else.
    func find(_ id: UploadID, of user: User, at now: Timestamp) throws -> Upload? {
        try db.row(
            """
            SELECT id, byte_count, received, metadata, expires_at FROM uploads
            WHERE id = \(id) AND user_id = \(user.id) AND expires_at > \(now)
            """)
    }
}
