import CCairo
import Foundation

public struct Frame: Sendable {
    public var x, y, width, height: Double

    public init(x: Double, y: Double, width: Double, height: Double) {
        (self.x, self.y, self.width, self.height) = (x, y, width, height)
    }

    public var corners: [(x: Double, y: Double)] { [(x, y), (x + width, y), (x + width, y + height), (x, y + height)] }
}

public struct Colour: Sendable {
    private let rgb: Int
    private let opacity: Double

    public init(_ rgb: Int, opacity: Double = 1) { (self.rgb, self.opacity) = (rgb, opacity) }

    public func faded(to opacity: Double) -> Colour { Colour(rgb, opacity: opacity) }

    func use(in context: OpaquePointer?) {
        func part(_ shift: Int) -> Double { Double(rgb >> shift & 255) / 255 }
        cairo_set_source_rgba(context, part(16), part(8), part(0), opacity)
    }
}

extension PDFDocument {
    /// Lines that lie within others are holes in the fill.
    public func draw(
        _ lines: [[(x: Double, y: Double)]], closed: Bool = true, fill: Colour? = nil, stroke: Colour? = nil,
        width: Double = 1, dashed: Bool = false
    ) {
        cairo_new_path(context)
        for line in lines {
            cairo_new_sub_path(context)
            // cairo's coordinates are fixed-point numbers.
            for (x, y) in line { cairo_line_to(context, min(max(x, -1e6), 1e6), min(max(y, -1e6), 1e6)) }
            if closed { cairo_close_path(context) }
        }
        cairo_set_dash(context, [3, 3], dashed ? 2 : 0, 0)
        paint(fill: fill, stroke: stroke, width: width)
    }

    public func drawDisc(x: Double, y: Double, radius: Double, fill: Colour, stroke: Colour? = nil) {
        cairo_new_path(context)
        cairo_arc(context, x, y, radius, 0, 2 * .pi)
        cairo_set_dash(context, nil, 0, 0)
        paint(fill: fill, stroke: stroke, width: 0.8)
    }

    public func clipping(to frame: Frame, _ draw: () -> Void) {
        cairo_save(context)
        cairo_rectangle(context, frame.x, frame.y, frame.width, frame.height)
        cairo_clip(context)
        draw()
        cairo_restore(context)
    }

    /// Embeds the bytes as they are, so nothing is decoded.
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

    private func paint(fill: Colour?, stroke: Colour?, width: Double) {
        if let fill {
            fill.use(in: context)
            cairo_set_fill_rule(context, CAIRO_FILL_RULE_EVEN_ODD)
            cairo_fill_preserve(context)
        }
        if let stroke {
            stroke.use(in: context)
            cairo_set_line_width(context, width)
            cairo_set_line_join(context, CAIRO_LINE_JOIN_ROUND)
            cairo_stroke_preserve(context)
        }
        cairo_new_path(context)
    }
}
