import Cryptography
import Database
import Media
import SystemSupport
import TrigpointAPI
import TrigpointCommon
import TrigpointStore

struct CopyVideo: Job {
    static let kind = "copy_video"
    let sha256: String
}

/// Serves videos, and makes the copies that every browser plays.
package struct Playback: Sendable {
    /// A video that the caller may have.
    package struct Source: Sendable {
        package let mediaType: String
        package let fileExtension: String
        package let byteCount: Int
        fileprivate let file: StoredFile
    }

    let store: Store
    let tools: MediaTools
    let derived: DerivedFiles

    package func original(ofPoster id: Photo.ID, in slug: String, as caller: Caller) async throws -> Source {
        let video = try await find(id, in: slug, as: caller)
        return Source(
            mediaType: video.format.mediaType, fileExtension: video.format.fileExtension, byteCount: video.byteCount,
            file: .original(video.hash))
    }

    package func copy(ofPoster id: Photo.ID, in slug: String, as caller: Caller) async throws -> Source {
        try await copy(of: find(id, in: slug, as: caller))
    }

    package func open(_ source: Source) async throws -> File { try await store.files.open(source.file) }

    package func part(_ bytes: Range<Int>, of source: Source) async throws -> FilePart {
        try await store.files.part(bytes, of: source.file)
    }

    /// Returns the copy. If there is none, it queues one and throws.
    func copy(of video: StoredVideo) async throws -> Source {
        let file = StoredFile.videoCopy(of: video.hash)
        guard let size = try await store.files.size(of: file) else {
            if try await store.read({ try $0.jobs.lastError(of: CopyVideo(sha256: video.hash.description)) }) != nil {
                throw Problem(
                    409, .videoNotReady, "Not ready",
                    "Making the copy has failed. An admin finds the cause under Background work.")
            }
            // Copies are in no backup or archive, so one may be missing long after its job has run.
            try await store.write { try $0.videos.requestCopy(of: video.hash, at: $1) }
            throw Problem(409, .videoNotReady, "Not ready", "The video is being prepared. Try again in a few minutes.")
        }
        return Source(mediaType: VideoFormat.mp4.mediaType, fileExtension: "mp4", byteCount: size, file: file)
    }

    func perform(_ job: CopyVideo) async throws {
        guard let hash = SHA256Digest(job.sha256),
            let format: VideoFormat = try await store.read({
                try $0.value("SELECT format FROM videos WHERE sha256 = \(hash)")
            })
        else { return }
        try await derived.make(.videoCopy(of: hash), from: hash) { original, folder in
            try await tools.copy(of: original, tools.inspect(video: original, format, in: folder), in: folder)
        }
    }

    private func find(_ id: Photo.ID, in slug: String, as caller: Caller) async throws -> StoredVideo {
        try await store.read { db in
            try db.videos.find(poster: id, among: db.projects.find(slug, for: caller).reportsWithOriginals)
        }
    }
}
