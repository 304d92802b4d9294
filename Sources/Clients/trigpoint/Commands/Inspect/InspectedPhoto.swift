import CommandLineSupport
import Foundation
import Imaging
import Media
import SystemSupport
import TrigpointKit

/// The output of `inspect` for a photo or a video. Scripts rely on the JSON keys.
struct InspectedPhoto: InspectionResult {
    let file: String
    let kind: String
    let sha256: String
    let format: String
    let width: Int
    let height: Int
    @Nullable var latitude: Double?
    @Nullable var longitude: Double?
    @Nullable var altitude: Double?
    @Nullable var heading: Double?
    @Nullable var takenLocal: String?
    /// The offset that the camera recorded. It is never inferred.
    @Nullable var utcOffset: String?
    @Nullable var gpsTime: String?
    /// The offset at which the camera's clock agrees with `gpsTime`.
    @Nullable var gpsUTCOffset: UTCOffset?
    @Nullable var make: String?
    @Nullable var model: String?
    @Nullable var caption: String?
    /// The heading from true north. It differs from `heading` if that is magnetic.
    @Nullable var trueHeading: Double?
    /// This and the next three are set only for a video.
    var durationS: Double?
    var rotation: Int?
    var codec: String?
    /// When the recording began, if the file has that only in UTC.
    var takenAt: Timestamp?
    /// This and the properties below are set only with `--detect`.
    var faces: [Finding]?
    var writing: [Finding]?
    /// What a public copy would have blacked out.
    var hidden: [PixelBox]?
    var vector: [Float]?

    /// Returns nil if the file is neither a picture nor a video.
    init?(path: String, using workers: ImagingWorkers) async throws {
        guard let media = try await onDiskThread({ try MediaFile(at: path) }) else { return nil }
        let metadata: PictureMetadata
        if let video = try await media.inspectVideo() {
            (kind, format, width, height, metadata) = (
                "video", video.format.rawValue, video.width, video.height, video.metadata
            )
            (durationS, rotation, codec, takenAt) = (video.seconds, video.rotation, video.codec, video.startedAt)
        } else {
            // Only headers are read, so no picture is too large.
            let facts = try await workers.inspect(media.path, maxPixels: .max)
            (kind, format, width, height, metadata) = (
                "photo", facts.format.rawValue, facts.width, facts.height, facts.metadata
            )
        }
        file = path
        sha256 = try await media.hashed().digest.description
        latitude = metadata.latitude
        longitude = metadata.longitude
        altitude = metadata.altitude
        heading = metadata.heading
        takenLocal = metadata.takenLocal
        utcOffset = metadata.utcOffset
        gpsTime = metadata.gpsTime
        make = metadata.make
        (model, caption, trueHeading) = (metadata.model, metadata.caption, metadata.heading)
        if metadata.headingIsMagnetic {
            let position = latitude.flatMap { north in longitude.flatMap { Coordinate(latitude: north, longitude: $0) }
            }
            let time = takenLocal.flatMap { LocalTime($0) }?.moment(at: .utc)
            trueHeading = position.flatMap { place in
                heading.map { MagneticModel.trueHeading(magnetic: $0, at: place, on: time) }
            }
        }
        if let clock = takenLocal.flatMap({ LocalTime($0) }), let satellite = gpsTime.flatMap({ Timestamp($0) }) {
            gpsUTCOffset = UTCOffset(reconciling: clock, withSatelliteTime: satellite)
        }
    }

    var text: String {
        let zone = utcOffset ?? gpsUTCOffset.map { "\($0) (from GPS time)" } ?? "(zone unknown)"
        let camera = [make, model].compactMap(\.self).joined(separator: " ")
        let position = latitude.flatMap { north in longitude.map { String(format: "%.6f, %.6f", north, $0) } }
        let lines: [String?] = [
            file,
            "  \(durationS == nil ? "Picture" : "Video  ")   \(format.uppercased()), \(width) × \(height)",
            durationS.map { String(format: "  Length    %.1f s", $0) },
            "  Position  \(position ?? "none")",
            altitude.map { String(format: "  Altitude  %.1f m", $0) },
            heading.map { String(format: "  Heading   %.1f°", $0) + (trueHeading == heading ? "" : " magnetic") },
            trueHeading == heading ? nil : trueHeading.map { String(format: "            %.1f° true", $0) },
            "  Taken     \(takenLocal.map { "\($0.replacing("T", with: " ")) \(zone)" } ?? takenAt?.description ?? "unknown")",
            camera.isEmpty ? nil : "  Camera    \(camera)",
            caption.map { "  Caption   \($0)" },
            "  SHA-256   \(sha256)",
        ]
        return (lines + detectionLines).compactMap { $0?.printable }.joined(separator: "\n")
    }
}
