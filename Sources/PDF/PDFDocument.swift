import CCairo

/// A PDF that cairo writes page by page. Take its output as you go, and memory stays flat.
///
/// Lengths are in points from a page's top left corner. Unchecked because one task uses it, a step at a time.
public final class PDFDocument: @unchecked Sendable {
    public struct Failure: Error, CustomStringConvertible {
        public let description: String
    }

    /// A4.
    public static let pageSize = (width: 595.28, height: 841.89)

    let context: OpaquePointer?
    let textContext: OpaquePointer?
    /// The pictures of the present page. Letting go of one earlier would make cairo copy its pixels.
    var pictures: [OpaquePointer?] = []
    private let surface: OpaquePointer?
    private let output = Output()

    private final class Output {
        var bytes: [UInt8] = []
    }

    public init(title: String) {
        let collect: cairo_write_func_t = { context, bytes, count in
            guard let context else { return CAIRO_STATUS_WRITE_ERROR }
            Unmanaged<Output>.fromOpaque(context).takeUnretainedValue().bytes +=
                UnsafeBufferPointer(start: bytes, count: Int(count))
            return CAIRO_STATUS_SUCCESS
        }
        surface = cairo_pdf_surface_create_for_stream(
            collect, Unmanaged.passUnretained(output).toOpaque(), Self.pageSize.width, Self.pageSize.height)
        // cairo escapes only the titles that it writes as UTF-16, which it does for any that is not ASCII.
        cairo_pdf_surface_set_metadata(surface, CAIRO_PDF_METADATA_TITLE, "\(title) · Trigpoint".drawable)
        context = cairo_create(surface)
        // A font map of its own, because the default one belongs to a thread, and tasks change threads.
        let fonts = pango_cairo_font_map_new()
        textContext = pango_font_map_create_context(fonts)
        g_object_unref(fonts)
        pango_context_set_round_glyph_positions(textContext, 0)
        pango_cairo_update_context(context, textContext)
    }

    deinit {
        g_object_unref(UnsafeMutableRawPointer(textContext))
        cairo_destroy(context)
        cairo_surface_destroy(surface)
        pictures.forEach(cairo_surface_destroy)
    }

    public func endPage() throws(Failure) {
        cairo_show_page(context)
        pictures.forEach(cairo_surface_destroy)
        pictures = []
        try check(cairo_status(context))
    }

    public func finish() throws(Failure) {
        cairo_surface_finish(surface)
        try check(cairo_surface_status(surface))
    }

    /// What has been made since the last call.
    public func takeOutput() -> [UInt8] {
        defer { output.bytes = [] }
        return output.bytes
    }

    private func check(_ status: cairo_status_t) throws(Failure) {
        guard status == CAIRO_STATUS_SUCCESS else {
            throw Failure(description: "cannot make the PDF: \(String(cString: cairo_status_to_string(status)))")
        }
    }
}

extension String {
    /// Without what C strings and cairo cannot take.
    var drawable: String {
        String(String.UnicodeScalarView(unicodeScalars.filter { $0 != "\0" && !$0.properties.isNoncharacterCodePoint }))
    }
}
