import CVips
import SystemSupport
import TrigpointCore

extension ImageEdit {
    private static let blurredLongSide = 12

    /// Applies the edits to a preview, and returns a JPEG without metadata.
    func applied(toPreview file: File) throws -> [UInt8] {
        var raster = try Raster(decoding: .file(file), as: .jpeg).converted(to: VIPS_INTERPRETATION_sRGB)
        if let overlay {
            let (below, above) = (raster, try Raster(decoding: .file(File(reading: overlay)), as: .png))
            raster = try Raster { picture_overlay(below.image, above.image, $0) }.flattened()
        }
        return try applied(to: raster).encoded(as: ".jpg[Q=\(quality),optimize_coding,strip]")
    }

    /// Applies the edits to an upright sRGB picture.
    func applied(to picture: Raster) throws -> Raster {
        var raster = picture
        let (size, bands) = (raster.size, raster.bands)
        // Black out before resampling, which would smear the hidden pixels into those around them.
        raster = try raster.changingSamples { samples in
            for (columns, rows) in blackouts.map({ $0.pixels(in: size) }) {
                for row in rows {
                    let start = (row * size.width + columns.lowerBound) * bands
                    samples[start..<start + columns.count * bands].update(repeating: 0)
                }
            }
        }
        if let (columns, rows) = crop?.pixels(in: size) {
            raster = try Raster { [image = raster.image] in
                picture_crop(
                    image, $0, Int32(columns.lowerBound), Int32(rows.lowerBound), Int32(columns.count),
                    Int32(rows.count))
            }
        }
        raster = try raster.reduced(toLongSide: longSide, kernel: VIPS_KERNEL_CUBIC)
        if isBlurred { raster = try raster.blurred(keepingLongSide: Self.blurredLongSide) }
        if let look = lookName.flatMap(Look.init) {
            raster = try raster.changingSamples { look.apply(to: $0, bands: bands) }
        }
        return try raster.turned(by: quarterTurns)
    }
}
