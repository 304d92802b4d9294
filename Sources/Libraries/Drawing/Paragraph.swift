import CCairo

public struct TextStyle: Sendable {
    public var size: Double
    public var isBold: Bool
    public var colour: Colour

    public init(size: Double, isBold: Bool = false, colour: Colour) {
        (self.size, self.isBold, self.colour) = (size, isBold, colour)
    }
}

/// Plain text in any script, shaped and broken into lines by pango.
public final class Paragraph {
    public enum Alignment { case left, centre, right }

    /// The distance from the paragraph's top to the bottom of each line.
    public let lineBottoms: [Double]
    private let layout: OpaquePointer?
    private let colour: Colour
    private let lines: [(line: UnsafeMutablePointer<PangoLayoutLine>?, x: Double, baseline: Double)]

    public var height: Double { lineBottoms.last ?? 0 }
    /// The width of the longest line.
    public var width: Double {
        var width: Int32 = 0
        pango_layout_get_size(layout, &width, nil)
        return pango_units_to_double(width)
    }
    /// The distance from the paragraph's top to the first line's baseline.
    public var baseline: Double { lines.first?.baseline ?? 0 }

    /// - Parameter maxLines: Shortens each of the text's paragraphs to so many lines, with an ellipsis.
    public init(
        _ text: String, _ style: TextStyle, width: Double, alignment: Alignment = .left, maxLines: Int? = nil,
        in canvas: Canvas
    ) {
        let font = pango_font_description_from_string(style.isBold ? "Noto Sans, Sans Bold" : "Noto Sans, Sans")
        defer { pango_font_description_free(font) }
        pango_font_description_set_absolute_size(font, Double(pango_units_from_double(style.size)))
        (layout, colour) = (pango_layout_new(canvas.textContext), style.colour)
        pango_layout_set_font_description(layout, font)
        pango_layout_set_width(layout, pango_units_from_double(width))
        pango_layout_set_wrap(layout, PANGO_WRAP_WORD_CHAR)
        if let maxLines {
            pango_layout_set_height(layout, -Int32(clamping: maxLines))
            pango_layout_set_ellipsize(layout, PANGO_ELLIPSIZE_END)
        }
        let alignments = [Alignment.left: PANGO_ALIGN_LEFT, .centre: PANGO_ALIGN_CENTER, .right: PANGO_ALIGN_RIGHT]
        pango_layout_set_alignment(layout, alignments[alignment] ?? PANGO_ALIGN_LEFT)
        // Turn off hyphenation, because a hyphen in a hash would be read as part of it.
        let attributes = pango_attr_list_new()
        defer { pango_attr_list_unref(attributes) }
        pango_attr_list_insert(attributes, pango_attr_insert_hyphens_new(0))
        pango_layout_set_attributes(layout, attributes)
        pango_layout_set_text(layout, text.drawable, -1)

        var (lines, bottoms) = ([(UnsafeMutablePointer<PangoLayoutLine>?, Double, Double)](), [Double]())
        let cursor = pango_layout_get_iter(layout)
        defer { pango_layout_iter_free(cursor) }
        repeat {
            var box = PangoRectangle()
            pango_layout_iter_get_line_extents(cursor, nil, &box)
            let baseline = pango_units_to_double(pango_layout_iter_get_baseline(cursor))
            lines.append((pango_layout_iter_get_line_readonly(cursor), pango_units_to_double(box.x), baseline))
            bottoms.append(pango_units_to_double(box.y + box.height))
        } while pango_layout_iter_next_line(cursor) != 0
        (self.lines, lineBottoms) = (lines, bottoms)
    }

    deinit { g_object_unref(UnsafeMutableRawPointer(layout)) }

    /// Draws the paragraph, or some of its lines.
    ///
    /// - Parameters:
    ///   - range: The lines to draw, if not all.
    ///   - y: Where the first of them has its top.
    public func draw(lines range: Range<Int>? = nil, x: Double, y: Double, in canvas: Canvas) {
        let range = range ?? lines.indices
        let top = range.lowerBound > 0 ? lineBottoms[range.lowerBound - 1] : 0
        colour.use(in: canvas.context)
        for (line, indent, baseline) in lines[range] {
            cairo_move_to(canvas.context, x + indent, y + baseline - top)
            pango_cairo_show_layout_line(canvas.context, line)
        }
    }
}
