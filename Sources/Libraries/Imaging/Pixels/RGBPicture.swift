import CVips
import SystemSupport

/// A picture in memory, as rows of red, green and blue bytes.
package struct RGBPicture {
    package let size: PixelSize
    package let samples: [UInt8]
    private let raster: Raster

    /// Reads a JPEG that `Renderer` has made.
    package init(rendered path: String) throws {
        try self.init(Raster(decoding: .file(File(reading: path)), as: .jpeg).converted(to: VIPS_INTERPRETATION_sRGB))
    }

    private init(_ unread: Raster) throws {
        raster = try unread.inMemory()
        (size, samples) = try (raster.size, raster.samples())
    }

    package func resized(to target: PixelSize) throws -> RGBPicture {
        guard target != size else { return self }
        let (across, down) = (Double(target.width) / Double(size.width), Double(target.height) / Double(size.height))
        return try RGBPicture(Raster { picture_resize(raster.image, $0, across, down, VIPS_KERNEL_CUBIC) })
    }
}
