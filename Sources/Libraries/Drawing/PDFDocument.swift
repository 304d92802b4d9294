import CCairo

/// A PDF that cairo writes page by page, measured in points. Take its output regularly to keep memory constant.
public final class PDFDocument: Canvas, @unchecked Sendable {
    /// The size of an A4 page, in points.
    public static let pageSize = (width: 595.28, height: 841.89)

    /// The pictures of the current page. Releasing one before the page ends would make cairo copy its pixels.
    private var pictures: [OpaquePointer?] = []
    private let output: Output

    public init(title: String) {
        output = Output()
        super.init(
            owning: cairo_pdf_surface_create_for_stream(
                Output.write, output.closure, Self.pageSize.width, Self.pageSize.height))
        // cairo escapes only the titles that it writes as UTF-16, which it does for any that is not ASCII.
        cairo_pdf_surface_set_metadata(surface, CAIRO_PDF_METADATA_TITLE, "\(title) · Trigpoint".drawable)
    }

    deinit {
        // An unfinished document writes its end now, while there is still an output.
        cairo_surface_finish(surface)
        pictures.forEach(cairo_surface_destroy)
    }

    /// Draws a JPEG by embedding its bytes, without decoding them.
    public func draw(_ picture: JPEG, in frame: Frame) {
        let surface = cairo_image_surface_create(CAIRO_FORMAT_RGB24, Int32(picture.width), Int32(picture.height))
        pictures.append(surface)
        guard let copy = malloc(picture.bytes.count) else { return }
        copy.copyMemory(from: picture.bytes, byteCount: picture.bytes.count)
        cairo_surface_set_mime_data(
            surface, CAIRO_MIME_TYPE_JPEG, copy.assumingMemoryBound(to: UInt8.self), UInt(picture.bytes.count), free,
            copy)
        clipping(to: frame) {
            cairo_translate(context, frame.x, frame.y)
            cairo_scale(context, frame.width / Double(picture.width), frame.height / Double(picture.height))
            cairo_set_source_surface(context, surface, 0, 0)
            cairo_paint(context)
        }
    }

    public func endPage() throws(Failure) {
        cairo_show_page(context)
        pictures.forEach(cairo_surface_destroy)
        pictures = []
        try check(cairo_status(context), making: "PDF")
    }

    public func finish() throws(Failure) {
        cairo_surface_finish(surface)
        try check(cairo_surface_status(surface), making: "PDF")
    }

    /// Returns the bytes written since the last call.
    public func takeOutput() -> [UInt8] {
        defer { output.bytes = [] }
        return output.bytes
    }
}
