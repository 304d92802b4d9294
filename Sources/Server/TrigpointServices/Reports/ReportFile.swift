import Cryptography
import Imaging
import Media
import TrigpointAPI

/// An original that an export holds.
package struct ReportFile: Sendable {
    package let hash: SHA256Digest
    package let fileExtension: String
}

extension Photo {
    /// The file that was sent: the video if this is a poster. Nil unless the caller may have originals.
    package var sentFile: ReportFile? {
        let suffix =
            video.map { VideoFormat(mediaType: $0.mediaType)?.fileExtension }
            ?? PictureFormat.allCases.first { $0.mediaType == mediaType }?.fileExtension
        return sentSHA256.flatMap { SHA256Digest($0) }.map { ReportFile(hash: $0, fileExtension: suffix ?? "jpg") }
    }
}
