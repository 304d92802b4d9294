import CCairo

public struct Frame: Sendable {
    public var x, y, width, height: Double

    public init(x: Double, y: Double, width: Double, height: Double) {
        (self.x, self.y, self.width, self.height) = (x, y, width, height)
    }

    public var corners: [(x: Double, y: Double)] { [(x, y), (x + width, y), (x + width, y + height), (x, y + height)] }

    /// Returns where a picture lies when it is centred, and scaled to fit this frame or else to cover it.
    public func placing(_ picture: JPEG, covering: Bool = false) -> Frame {
        let scales = (width / Double(picture.width), height / Double(picture.height))
        let scale = covering ? max(scales.0, scales.1) : min(scales.0, scales.1)
        let (across, down) = (Double(picture.width) * scale, Double(picture.height) * scale)
        return Frame(x: x + (width - across) / 2, y: y + (height - down) / 2, width: across, height: down)
    }
}

public struct Colour: Sendable {
    private let rgb: Int
    private let opacity: Double

    public init(_ rgb: Int, opacity: Double = 1) { (self.rgb, self.opacity) = (rgb, opacity) }

    public func faded(to opacity: Double) -> Colour { Colour(rgb, opacity: opacity) }

    func use(in context: OpaquePointer?) { cairo_set_source_rgba(context, part(16), part(8), part(0), opacity) }

    fileprivate func add(to gradient: OpaquePointer?, at offset: Double) {
        cairo_pattern_add_color_stop_rgba(gradient, offset, part(16), part(8), part(0), opacity)
    }

    private func part(_ shift: Int) -> Double { Double(rgb >> shift & 255) / 255 }
}

extension Canvas {
    /// Draws polygons or polylines. A polygon inside another is a hole in the fill.
    public func draw(
        _ lines: [[(x: Double, y: Double)]], closed: Bool = true, fill: Colour? = nil, stroke: Colour? = nil,
        width: Double = 1, dashed: Bool = false
    ) {
        cairo_new_path(context)
        for line in lines {
            cairo_new_sub_path(context)
            // Clamped, because cairo's coordinates are fixed-point numbers.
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

    public func fill(_ frame: Frame, fadingFrom top: Colour, to bottom: Colour) {
        let gradient = cairo_pattern_create_linear(0, frame.y, 0, frame.y + frame.height)
        defer { cairo_pattern_destroy(gradient) }
        top.add(to: gradient, at: 0)
        bottom.add(to: gradient, at: 1)
        cairo_set_source(context, gradient)
        cairo_rectangle(context, frame.x, frame.y, frame.width, frame.height)
        cairo_fill(context)
    }

    public func clipping(to frame: Frame, _ draw: () -> Void) {
        cairo_save(context)
        cairo_rectangle(context, frame.x, frame.y, frame.width, frame.height)
        cairo_clip(context)
        draw()
        cairo_restore(context)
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
