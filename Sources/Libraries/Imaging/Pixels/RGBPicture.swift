import CVips
import SystemSupport

/// A picture in memory, as rows of red, green and blue bytes.
package final class RGBPicture {
    package enum Filter { case linear, cubic }

    private let raster: Raster

    /// Reads a JPEG that `Renderer` has made.
    package convenience init(rendered path: String) throws {
        try self.init(Raster(decoding: .file(File(reading: path)), as: .jpeg).converted(to: VIPS_INTERPRETATION_sRGB))
    }

    private init(_ unread: Raster) throws { raster = try unread.inMemory() }

    package var size: PixelSize { raster.size }

    package func withSamples(_ read: (UnsafeBufferPointer<UInt8>) -> Void) {
        withExtendedLifetime(raster) {
            read(UnsafeBufferPointer(start: raster.image.pointee.data, count: 3 * size.area))
        }
    }

    package func resized(to target: PixelSize, by filter: Filter) throws -> RGBPicture {
        guard target != size else { return self }
        let (across, down) = (Double(target.width) / Double(size.width), Double(target.height) / Double(size.height))
        let kernel = filter == .linear ? VIPS_KERNEL_LINEAR : VIPS_KERNEL_CUBIC
        return try RGBPicture(Raster { picture_resize(raster.image, $0, across, down, kernel) })
    }

    /// - Parameter quarters: Clockwise, from 0 to 3.
    package func turned(by quarters: Int) throws -> RGBPicture { try RGBPicture(raster.turned(by: quarters)) }

    package func cropped(toColumns columns: Range<Int>, rows: Range<Int>) throws -> RGBPicture {
        let (left, top) = (Int32(columns.lowerBound), Int32(rows.lowerBound))
        return try RGBPicture(
            Raster { picture_crop(raster.image, $0, left, top, Int32(columns.count), Int32(rows.count)) })
    }
}
