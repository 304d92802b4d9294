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

    /// A poster's name is its video's with this added, so that whoever saves it gets a picture's name.
    static let posterSuffix = ".jpg"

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

    func payload(ofPoster id: Photo.ID, named posterName: String?, in access: ProjectAccess) -> Video {
        let poster = Argument(.photo, id)
        return Video(
            url: API.video.path.url(access.project, poster),
            copyURL: playsEverywhere ? nil : API.videoCopy.path.url(access.project, poster),
            fileName: posterName.map { String($0.dropLast(Self.posterSuffix.count)) }, mediaType: format.mediaType,
            durationS: seconds, byteCount: byteCount, sha256: hash.description)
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
        let isForClients: SQL = """
            SELECT 1 FROM galleries WHERE shows_videos = \(true) AND project_key = (
                SELECT project_key FROM photos JOIN reports ON key = report_key WHERE photos.id = \(poster))
            """
        if try !info.playsEverywhere || db.exists(isForClients) { try requestCopy(of: file.hash, at: now) }
    }

    /// Queues copies of a gallery's newest videos, so that its client need not wait for them.
    func requestCopies(for gallery: ClientGallery, in access: ProjectAccess, at now: Timestamp) throws {
        let isInJob: SQL =
            gallery.job.map {
                "job_key = (SELECT key FROM site_jobs WHERE project_key = \(access.key) AND id = \($0.id))"
            } ?? "TRUE"
        let hashes: [SHA256Digest] = try db.values(
            """
            SELECT videos.sha256 FROM photos JOIN videos ON photo_id = photos.id WHERE report_key IN (
                SELECT key FROM reports WHERE \(access.listedReports) AND \(isInJob) ORDER BY created_at DESC LIMIT 1000)
            ORDER BY report_key DESC LIMIT 100
            """)
        for hash in hashes { try requestCopy(of: hash, at: now) }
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
