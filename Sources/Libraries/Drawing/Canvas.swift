import CCairo

/// A cairo surface to draw on, with its origin at the top left.
///
/// `Sendable` is unchecked because only one task uses it, a step at a time.
public class Canvas: @unchecked Sendable {
    public struct Failure: Error, CustomStringConvertible {
        public let description: String
    }

    let surface: OpaquePointer?
    let context: OpaquePointer?
    let textContext: OpaquePointer?

    init(owning surface: OpaquePointer?) {
        self.surface = surface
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
    }

    func check(_ status: cairo_status_t, making product: String) throws(Failure) {
        guard status == CAIRO_STATUS_SUCCESS else {
            throw Failure(description: "cannot make the \(product): \(String(cString: cairo_status_to_string(status)))")
        }
    }
}

/// Collects what cairo writes.
final class Output {
    var bytes: [UInt8] = []

    var closure: UnsafeMutableRawPointer { Unmanaged.passUnretained(self).toOpaque() }

    static let write: cairo_write_func_t = { closure, bytes, count in
        guard let closure else { return CAIRO_STATUS_WRITE_ERROR }
        Unmanaged<Output>.fromOpaque(closure).takeUnretainedValue().bytes +=
            UnsafeBufferPointer(start: bytes, count: Int(count))
        return CAIRO_STATUS_SUCCESS
    }
}

extension String {
    /// The text without NULs and noncharacters, which C strings and cairo cannot take.
    var drawable: String {
        String(String.UnicodeScalarView(unicodeScalars.filter { $0 != "\0" && !$0.properties.isNoncharacterCodePoint }))
    }
}
