import CVips
import SystemSupport

/// Square pictures that are laid over each other, such as the tiles of a map.
public struct Mosaic: Codable, Sendable {
    public struct Piece: Codable, Sendable {
        let path: String
        let x, y, side: Int

        /// The position and the side are in the mosaic's pixels. The piece may reach past its edges.
        public init(path: String, x: Int, y: Int, side: Int) {
            (self.path, self.x, self.y, self.side) = (path, x, y, side)
        }
    }

    private static let maxPieceSide = 1024

    let width, height: Int
    let pieces: [Piece]

    public init(width: Int, height: Int, pieces: [Piece]) {
        (self.width, self.height, self.pieces) = (width, height, pieces)
    }

    /// Draws the pieces in order on white, and returns a JPEG.
    func rendered() throws -> [UInt8] {
        var ground = try Raster(
            samples: [UInt8](repeating: 255, count: 3 * width * height), size: PixelSize(width: width, height: height))
        for piece in pieces {
            let (below, above) = (ground, try scaled(piece))
            ground = try Raster { picture_overlay_at(below.image, above.image, $0, Int32(piece.x), Int32(piece.y)) }
                .inMemory()
        }
        return try ground.flattened().encoded(as: ".jpg[Q=80,optimize_coding,strip]")
    }

    private func scaled(_ piece: Piece) throws -> Raster {
        let file = try File(reading: piece.path)
        guard let format = PictureFormat(leadingBytes: try file.read(upTo: PictureFormat.signatureLength)) else {
            throw ImagingError.undecodable("it is not a picture")
        }
        let unread = try Raster(decoding: .file(file), as: format)
        guard unread.size.longSide <= Self.maxPieceSide else { throw ImagingError.undecodable("it is too large") }
        let picture = try unread.converted(to: VIPS_INTERPRETATION_sRGB).inMemory()
        let (across, down) = (
            Double(piece.side) / Double(picture.size.width), Double(piece.side) / Double(picture.size.height)
        )
        return try Raster { picture_resize(picture.image, $0, across, down, VIPS_KERNEL_LINEAR) }
    }
}
