import CVips
import Foundation
import Imaging

/// A picture made at run time. As stored, its quarters are red and green above blue and white.
///
/// The same values always give the same bytes, and different seeds different bytes.
public struct TestPicture: Sendable {
    public enum Colours: Sendable {
        case sRGB, displayP3, cmyk, grey, sixteenBit
        /// sRGB with a fully transparent first quarter.
        case transparent
    }

    /// Red, green, blue and white, muted so that a missed colour conversion shows.
    public static let quarters: [[UInt8]] = [[220, 40, 40], [40, 180, 60], [40, 60, 220], [240, 240, 240]]

    /// As stored, before any orientation.
    public var width, height: Int
    public var format: PictureFormat
    public var seed: Int

    public var latitude, longitude, altitude, accuracy, heading: Double?
    public var headingIsMagnetic = false
    /// Written in place of `latitude` and `longitude`.
    public var rawLatitude, rawLongitude: RawCoordinate?
    /// As EXIF spells them: `2023:12:30 23:04:21`.
    public var takenLocal, gpsTime: String?
    public var offsetTime, offsetTimeOriginal: String?
    public var orientation: Int?
    public var make, model, caption: String?
    /// EXIF's `DateTimeDigitized`.
    public var createdLocal: String?
    /// Whether EXIF says that the colours are Adobe RGB.
    public var declaresAdobeRGB = false
    public var xmp: String?
    public var colours = Colours.sRGB
    /// Replaces the ICC profile of a JPEG without changing its pixels. Empty for none.
    public var profile: [UInt8]?
    /// Anticlockwise quarter turns in the container of a HEIC.
    public var containerTurns: UInt8?

    public init(width: Int = 64, height: Int = 48, format: PictureFormat = .jpeg, seed: Int = 0) {
        self.width = width
        self.height = height
        self.format = format
        self.seed = seed
    }

    /// A small PNG whose header declares the given size, of up to a million pixels a side.
    public static func claiming(width: Int, height: Int) -> Data {
        let eightBitRGB: [UInt8] = [8, 2, 0, 0, 0]
        let emptyZlibStream: [UInt8] = [0x78, 0x9C, 0x03, 0, 0, 0, 0, 1]
        let chunks = [
            Container.pngChunk("IHDR", width.bigEndian(bytes: 4) + height.bigEndian(bytes: 4) + eightBitRGB),
            Container.pngChunk("IDAT", emptyZlibStream),
            Container.pngChunk("IEND", []),
        ]
        return Data(Container.pngSignature + chunks.joined())
    }

    public func data() throws -> Data {
        try Vips.start()
        switch format {
        case .jpeg: return Data(try jpeg())
        case .png:
            let png = try pixels().encoded(as: colours == .sixteenBit ? ".png[bitdepth=16,strip]" : ".png[strip]")
            return Data(Container.png(png, exif: exif, xmp: xmp))
        case .tiff: return Data(tiff(pixels: try pixels().samples()))
        case .dng: return Data(tiff(pixels: try pixels().encoded(as: ".jpg[Q=90,strip]")))
        case .webp: return Data(try transcoded(to: ".webp[Q=90]"))
        case .avif: return Data(try transcoded(to: ".avif[Q=80,effort=0,compression=av1,bitdepth=8]"))
        case .heic:
            let heic = try transcoded(to: ".heic[Q=80,bitdepth=8]")
            return Data(try containerTurns.map { try Container.heic(heic, turns: $0) } ?? heic)
        }
    }

    private func jpeg() throws -> [UInt8] {
        let pixels = try pixels()
        let profile = profile ?? pixels.attachment(.profile)
        return Container.jpeg(try pixels.encoded(as: ".jpg[Q=90,strip]"), exif: exif, xmp: xmp, profile: profile)
    }

    /// libvips writes only the EXIF tags that it has itself read from a file.
    private func transcoded(to suffix: String) throws -> [UInt8] {
        try Raster(decoding: .bytes(jpeg()), as: .jpeg).encoded(as: suffix)
    }

    private func pixels() throws -> Raster {
        let hasAlpha = colours == .transparent
        let quarters = Self.quarters.enumerated().map { hasAlpha ? $1 + [$0 == 0 ? 0 : 255] : $1 }
        func half(_ left: [UInt8], _ right: [UInt8], rows: Int) -> [UInt8] {
            let row =
                Array(repeatElement(left, count: width - width / 2).joined())
                + repeatElement(right, count: width / 2).joined()
            return (0..<rows).reduce(into: []) { samples, _ in samples += row }
        }
        let samples =
            half(quarters[0], quarters[1], rows: height - height / 2) + half(quarters[2], quarters[3], rows: height / 2)
        let raster = try Raster(
            samples: samples, size: PixelSize(width: width, height: height), bands: hasAlpha ? 4 : 3)
        switch colours {
        case .sRGB, .transparent: return raster
        case .displayP3: return try Raster { picture_apply_profile(raster.image, $0, "p3") }
        case .cmyk: return try raster.converted(to: VIPS_INTERPRETATION_CMYK)
        case .grey: return try raster.converted(to: VIPS_INTERPRETATION_B_W)
        case .sixteenBit: return try raster.converted(to: VIPS_INTERPRETATION_RGB16)
        }
    }
}
