import Cryptography
import Database
import Media
import TrigpointAPI
import TrigpointCommon
import TrigpointStore

extension VideoFormat: DatabaseValueConvertible {}

extension SQL {
    /// An expression on `photos` for the hash of the file that was sent, which is what a device signs.
    package static let sentHash: SQL =
        "COALESCE((SELECT videos.sha256 FROM videos WHERE photo_id = photos.id), photos.sha256)"
}

/// A video's row. Holding one is proof that the caller may have the video.
package struct StoredVideo: Sendable {
    static let columns: SQL =
        "videos.sha256 AS video_hash, videos.byte_count AS video_bytes, videos.format AS video_format, duration_s, plays_everywhere"

    let hash: SHA256Digest
    let byteCount: Int
    let format: VideoFormat
    let seconds: Double
    let playsEverywhere: Bool

    /// Returns nil if the row is of a plain photo.
    init?(_ row: inout Row) throws {
        guard let hash: SHA256Digest = try row["video_hash"] else { return nil }
        (self.hash, byteCount, format, seconds, playsEverywhere) = try (
            hash, row["video_bytes"], row["video_format"], row["duration_s"], row["plays_everywhere"]
        )
    }

    func payload(ofPoster id: Photo.ID, in access: ProjectAccess) -> Video {
        let poster = Argument(.photo, id)
        return Video(
            url: API.video.path.url(access.project, poster),
            copyURL: playsEverywhere ? nil : API.videoCopy.path.url(access.project, poster),
            mediaType: format.mediaType, durationS: seconds, byteCount: byteCount, sha256: hash.description)
    }
}

extension Connection {
    var videos: VideoQueries { VideoQueries(db: self) }
}

/// The queries for videos.
struct VideoQueries {
    let db: Connection

    func insert(_ video: AcceptedVideo, poster: Photo.ID, at now: Timestamp) throws {
        let (file, info) = (video.file, video.info)
        try db.run(
            """
            INSERT INTO videos (photo_id, sha256, byte_count, format, duration_s, plays_everywhere)
            VALUES (\(poster), \(file.hash), \(file.byteCount), \(info.format),
                \((info.seconds * 1000).rounded() / 1000), \(info.playsEverywhere))
            """)
        if !info.playsEverywhere { try requestCopy(of: file.hash, at: now) }
    }

    /// Queues a copy, unless it is queued or has been given up.
    func requestCopy(of hash: SHA256Digest, at now: Timestamp) throws {
        let job = CopyVideo(sha256: hash.description)
        if try !db.jobs.contains(job) { try db.jobs.enqueue(job, at: now) }
    }

    /// - Parameter reports: A condition for the reports whose videos the caller may have.
    func find(poster id: Photo.ID, among reports: SQL) throws -> StoredVideo {
        let found = try db.rows(
            """
            SELECT \(StoredVideo.columns) FROM videos JOIN photos ON photos.id = photo_id
            JOIN reports ON reports.key = report_key WHERE photo_id = \(id) AND \(reports)
            """
        ) { try StoredVideo(&$0) }
        guard let video = found.first ?? nil else { throw Problem.noSuchVideo }
        return video
    }
}

extension Problem {
    static let noSuchVideo = notFound("The project has no video with that id.")
}
