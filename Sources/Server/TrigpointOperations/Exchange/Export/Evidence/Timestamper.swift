import Certificates
import Cryptography
import Curl
import Database
import Evidence
import Foundation
import Imaging
import Media
import TrigpointAPI
import TrigpointCommon
import TrigpointServices
import TrigpointStore

/// Has a batch of photos timestamped. `Timestamper` queues another if this one is given up.
struct StampPhotos: Job {
    static let kind = "stamp_photos"
    /// The retries span ten minutes.
    static let maxAttempts = 6
}

/// Has an RFC 3161 authority confirm when photos and their signed records had arrived. The authority sees one hash for
/// each batch, and nothing else.
package struct Timestamper: Sendable {
    private static let batchSize = 1000
    /// The least time between two batches, unless more than one batch waits. Public authorities limit their clients.
    private static let interval = Duration.seconds(15)
    private static let maxTokenBytes = 64_000

    private struct Failure: Error, CustomStringConvertible {
        let description: String
    }

    /// The photos without a timestamp, apart from those of a project that is being imported or erased.
    private static let unstamped: SQL = """
        photos JOIN reports ON reports.key = report_key WHERE timestamp_key IS NULL
            AND \(unindexed: "project_key") IN (SELECT key FROM projects WHERE \(SQL.isWholeProject))
        """

    let store: Store
    let url: String?
    let log: Log
    private let curl = Curl(label: "timestamps", width: 1)

    /// Queues and runs the batches until the task is cancelled. It returns at once if there is no authority.
    package func run() async {
        guard let url else { return }
        let queue = JobQueue(
            store: store, log: log, width: 1, handlers: [JobHandler(StampPhotos.self) { _ in try await stamp(at: url) }]
        )
        await withDiscardingTaskGroup { group in
            group.addTask { await queue.run() }
            while !Task.isCancelled {
                let isQueued = (try? await queueBatch()) == true
                try? await Task.sleep(for: isQueued ? Self.interval : .seconds(1))
            }
        }
    }

    private func queueBatch() async throws -> Bool {
        let isQueued: SQL = "SELECT 1 FROM jobs WHERE kind = \(StampPhotos.kind) AND run_at IS NOT NULL"
        guard try await store.read({ try $0.exists("SELECT 1 FROM \(Self.unstamped)") && !$0.exists(isQueued) }) else {
            return false
        }
        try await store.write { db, now in
            guard try !db.exists(isQueued) else { return }
            // One failed job stays, so that admins see the cause during an outage.
            try db.run(
                "DELETE FROM jobs WHERE kind = \(StampPhotos.kind) AND key < (SELECT MAX(key) FROM jobs WHERE kind = \(StampPhotos.kind))"
            )
            try db.jobs.enqueue(StampPhotos(), at: now)
        }
        return true
    }

    private func stamp(at url: String) async throws {
        let photos: [(id: Photo.ID, project: ProjectKey, hash: SHA256Digest)] = try await store.read { db in
            try db.rows(
                """
                SELECT photos.id, project_key, \(SQL.sentHash) AS sha256, signed_record,
                    (SELECT format FROM videos WHERE photo_id = photos.id) AS video_format,
                    (SELECT format FROM originals WHERE originals.sha256 = photos.sha256) AS format
                FROM \(Self.unstamped) LIMIT \(Self.batchSize)
                """
            ) { row in
                let id: Photo.ID = try row["id"]
                let suffix =
                    try row["video_format", as: VideoFormat?.self]?.fileExtension
                    ?? row["format", as: PictureFormat.self].fileExtension
                let stamped = try Self.stampedFile(
                    of: id, row["sha256"], extension: suffix, record: row["signed_record"])
                return (id, try row["project_key"], SHA256Digest(of: stamped))
            }
        }
        // Each project has its own batch, so that its archives and bundles are whole and tell nothing of the others.
        for (project, batch) in Dictionary(grouping: photos, by: \.project) {
            let hashes = batch.map { "\($0.hash)\n" }.sorted().joined()
            let digest = SHA256Digest(of: hashes)
            let (response, token) = try await ask(url, about: digest)
            try await store.write { db, _ in
                try db.run(
                    """
                    INSERT INTO timestamps (project_key, hashes, digest, token, stamped_at)
                    SELECT key, \(hashes), \(digest), \(Data(response).base64EncodedString()), \(Timestamp(milliseconds: Int64(token.time.timeIntervalSince1970) * 1000))
                    FROM projects WHERE key = \(project) AND \(SQL.isWholeProject) ON CONFLICT DO NOTHING
                    """)
                // A photo that has been moved meanwhile waits for its new project's batch.
                try db.run(
                    """
                    UPDATE photos SET timestamp_key = (SELECT key FROM timestamps WHERE project_key = \(project) AND digest = \(digest))
                    WHERE id IN \(list: batch.map(\.id)) AND \(unindexed: "timestamp_key") IS NULL
                        AND (SELECT project_key FROM reports WHERE key = report_key) = \(project)
                    """)
            }
        }
        try await store.write { db, now in
            try db.run("DELETE FROM jobs WHERE kind = \(StampPhotos.kind) AND run_at IS NULL")
            if photos.count == Self.batchSize { try db.jobs.enqueue(StampPhotos(), at: now) }
        }
    }

    private func ask(_ url: String, about digest: SHA256Digest) async throws -> ([UInt8], TimestampToken) {
        var request = OutgoingRequest("POST", url)
        request.headers = ["Content-Type: application/timestamp-query"]
        request.body = .bytes(try TimestampToken.request(forSHA256: digest.bytes))
        request.maxResponseBytes = Self.maxTokenBytes
        do {
            let response = try await curl.send(request)
            guard response.status == 200 else {
                throw Failure(description: "it answered with status \(response.status)")
            }
            return (response.body, try TimestampToken(response: response.body, forSHA256: digest.bytes))
        } catch {
            // The address is not named, because it may contain a password.
            throw Failure(description: "No timestamp from the authority: \(error).")
        }
    }

    /// Returns the text whose hash is stamped. Tokens depend on it, so it must never change.
    static func stampedFile(of photo: Photo.ID, _ original: SHA256Digest, extension suffix: String, record: String?)
        -> String
    {
        let files = BundleLayout.Photo(id: photo.description)
        return "\(original)  \(files.original(extension: suffix))\n"
            + (record.map { "\(SHA256Digest(of: $0))  \(files.record)\n" } ?? "")
    }
}
