import CCairo

/// A canvas in memory, measured in pixels, that can be saved as PNG.
public final class Bitmap: Canvas, @unchecked Sendable {
    public init(width: Int, height: Int, isTransparent: Bool = false) {
        let format = isTransparent ? CAIRO_FORMAT_ARGB32 : CAIRO_FORMAT_RGB24
        super.init(owning: cairo_image_surface_create(format, Int32(clamping: width), Int32(clamping: height)))
    }

    public func png() throws(Failure) -> [UInt8] {
        let output = Output()
        try check(cairo_status(context), making: "picture")
        try check(cairo_surface_write_to_png_stream(surface, Output.write, output.closure), making: "picture")
        return output.bytes
    }
}
