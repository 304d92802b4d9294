import Foundation
import Imaging
import Media
import SystemSupport
import TrigpointKit

/// A file whose first bytes are those of a picture or a video.
struct MediaFile {
    /// The absolute path.
    let path: String
    /// Nil for a picture.
    let videoFormat: VideoFormat?

    /// Returns nil for any other file. This blocks the thread.
    init?(at given: String) throws {
        // Opening a pipe would wait for ever, and a device might never end.
        guard try FileKind(given) == .file else { throw Failure("it is not an ordinary file") }
        path = given.hasPrefix("/") ? given : "\(FileManager.default.currentDirectoryPath)/\(given)"
        let start = try File(reading: path).read(upTo: PictureFormat.signatureLength)
        videoFormat = VideoFormat(leadingBytes: start)
        guard videoFormat != nil || PictureFormat(leadingBytes: start) != nil else { return nil }
    }

    func hashed() async throws -> HashedFile { try await onDiskThread { try HashedFile(File(reading: path)) } }

    /// Returns nil for a picture.
    func inspectVideo() async throws -> VideoInfo? {
        guard let videoFormat else { return nil }
        let folder = try await TemporaryFolder()
        defer { withExtendedLifetime(folder) {} }
        return try await MediaTools().inspect(video: path, videoFormat, in: folder.path)
    }
}
