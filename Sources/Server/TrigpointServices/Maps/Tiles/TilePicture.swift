import Drawing
import Foundation
import Imaging

/// The bytes of a tile, in a format that browsers show.
package struct TilePicture: Hashable, Sendable {
    /// What a layer gives where it has nothing.
    package static let blank = TilePicture(
        png: (try? Bitmap(width: Tile.side, height: Tile.side, isTransparent: true).png()) ?? [])

    package let bytes: Data
    package let format: PictureFormat

    /// Fails unless the bytes start like a PNG, JPEG or WebP file.
    init?(_ bytes: Data) {
        guard let format = PictureFormat(leadingBytes: Array(bytes.prefix(PictureFormat.signatureLength))),
            [.png, .jpeg, .webp].contains(format)
        else { return nil }
        (self.bytes, self.format) = (bytes, format)
    }

    init(png: [UInt8]) { (bytes, format) = (Data(png), .png) }
}
