import Imaging
import Media
import SystemSupport
import TrigpointAPI
import TrigpointCommon
import TrigpointStore

struct AcceptedVideo: Sendable {
    let file: IncomingFile
    let info: VideoInfo
}

/// Checks incoming videos, and makes a photo of each: its poster, which then goes wherever photos go.
struct VideoIntake: Sendable {
    let photos: PhotoIntake
    let tools: MediaTools

    /// Accepts photos and videos, in their order.
    func accept(_ files: [IncomingPhoto], in access: ProjectAccess) async throws -> [AcceptedPhoto] {
        var accepted: [AcceptedPhoto] = []
        for file in files {
            guard file.videoFormat == nil || access.mayAttach else { throw Problem.videoNotTaken(file.label) }
            accepted += try await file.videoFormat == nil ? photos.accept([file]) : [accept(video: file)]
        }
        return accepted
    }

    func accept(video: IncomingPhoto) async throws -> AcceptedPhoto {
        guard let format = video.videoFormat else {
            throw Problem.notAVideo(video.label, cause: "it is not an MP4, MOV or WebM video")
        }
        try video.requireSize(within: photos.limits, allowingVideo: true)
        let (scratch, limit) = (try await ScratchFolder(in: photos.folder), photos.limits.maxVideoSeconds)
        defer { withExtendedLifetime(scratch) {} }
        do {
            let info = try await tools.inspect(video: video.file.path, format, maxSeconds: limit, in: scratch.folder)
            guard photos.limits.allows(videoSeconds: info.seconds) else {
                throw Problem.videoTooLong(video.label, limit: limit)
            }
            let file = try await IncomingFile(in: photos.folder)
            let path = try await tools.poster(of: video.file.path, info, in: scratch.folder)
            try await file.append(
                Self.addingHash(of: video, to: onDiskThread { try File(reading: path).read(upTo: 20_000_000) }))
            let poster = IncomingPhoto(
                file: file, fileName: video.fileName.map { $0 + StoredVideo.posterSuffix }, upload: video.upload)
            var facts = try await photos.inspect(poster)
            facts.metadata = info.metadata
            return AcceptedPhoto(
                incoming: poster, facts: facts, awaitsRecognition: photos.models?.has(.detection) == true,
                video: AcceptedVideo(file: video.file, info: info))
        } catch let error as MediaError {
            throw Problem(error) { .notAVideo(video.label, cause: $0) }
        }
    }

    /// Adds a comment before a JPEG's end. Two videos that both begin in the dark must not count as the same file.
    private static func addingHash(of video: IncomingPhoto, to jpeg: [UInt8]) -> [UInt8] {
        let comment = Array("Poster of \(video.file.hash)".utf8)
        return jpeg.dropLast(2) + [0xFF, 0xFE, 0, UInt8(comment.count + 2)] + comment + jpeg.suffix(2)
    }
}

extension Problem {
    /// A missing program is the server's fault, so clients keep the file and try again.
    init(_ error: MediaError, blamingFile: (_ cause: String) -> Problem) {
        switch error {
        case .unreadable(let cause): self = blamingFile(cause)
        case .notInstalled: self.init(503, .unavailable, "Not available", "On this server, \(error).")
        }
    }

    static func notAVideo(_ name: String, cause: String) -> Problem {
        Problem(415, .notAVideo, "Unreadable video", "\(name) cannot be read: \(cause).")
    }

    static func videoTooLarge(_ name: String, limit: Int) -> Problem {
        Problem(413, .videoTooLarge, "Video too large", "\(name) is larger than the limit of \(limit.asByteCount).")
            .because("photo_too_large", ["photo": name, "limit": limit.asByteCount])
    }

    fileprivate static func videoTooLong(_ name: String, limit: Int) -> Problem {
        let length = limit % 60 == 0 ? (limit / 60).counting("minute") : limit.counting("second")
        return Problem(413, .videoTooLong, "Video too long", "\(name) is longer than the limit of \(length).")
    }

    fileprivate static func videoNotTaken(_ name: String) -> Problem {
        Problem(
            415, .notAPicture, "Not a picture",
            "\(name) is a video. Only members can send those, where “Videos and documents” is switched on.")
    }
}
