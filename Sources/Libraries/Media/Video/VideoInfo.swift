import Imaging
import TrigpointCore

/// The format, size, length and metadata of a video.
public struct VideoInfo: Sendable {
    public let format: VideoFormat
    /// FFmpeg's name for the codec, such as `h264` or `hevc`.
    public let codec: String
    /// The size in pixels, as it is shown: upright, and with square pixels.
    public let width, height: Int
    /// The degrees by which the stored picture is turned clockwise to be upright.
    public let rotation: Int
    public let seconds: Double
    public let metadata: PictureMetadata
    /// When the recording began, if the file has that only in UTC.
    public let startedAt: Timestamp?
    /// Whether every browser can play the original.
    public let playsEverywhere: Bool

    let picture: Probe.Stream
    let hasSound: Bool

    init(_ probe: Probe, format: VideoFormat, seconds: Double) throws(MediaError) {
        guard let picture = probe.picture else { throw .unreadable("it has no picture") }
        let sides = 2...16_384
        guard let codec = picture.codecName, let storedWidth = picture.width, let storedHeight = picture.height,
            sides.contains(storedWidth), sides.contains(storedHeight), (0.001...1e7).contains(seconds)
        else { throw .damaged }
        (self.format, self.codec, self.seconds, self.picture) = (format, codec, seconds, picture)

        let turn = picture.sideDataList?.compactMap(\.rotation).first.flatMap { Int(exactly: $0.rounded()) } ?? 0
        rotation = (360 - turn % 360) % 360
        let aspect = (picture.sampleAspectRatio ?? "").split(separator: ":").compactMap { Double($0) }
        let stretch = aspect.count == 2 && (0.25...4).contains(aspect[0] / aspect[1]) ? aspect[0] / aspect[1] : 1
        let wide = Int((Double(storedWidth) * stretch).rounded())
        (width, height) = rotation % 180 == 90 ? (storedHeight, wide) : (wide, storedHeight)

        (metadata, startedAt) = probe.metadata(lasting: seconds)
        hasSound = probe.sound?.codecName != nil
        playsEverywhere =
            format != .webm && codec == "h264" && ["yuv420p", "yuvj420p"].contains(picture.pixFmt) && !picture.isHDR
            && (probe.sound == nil || ["aac", "mp3"].contains(probe.sound?.codecName))
    }
}

extension Probe.Stream {
    /// Whether it is PQ or HLG.
    var isHDR: Bool { ["smpte2084", "arib-std-b67"].contains(colorTransfer) }
}

extension MediaError {
    static let damaged = unreadable("it is damaged")
}
