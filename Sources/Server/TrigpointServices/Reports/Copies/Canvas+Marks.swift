import Drawing
import TrigpointAPI

extension Canvas {
    private static let markColours: [Mark.Colour: Colour] = [
        .red: Colour(0xF04438), .yellow: Colour(0xF0B000), .blue: Colour(0x689DDC), .white: Colour(0xFFFFFF),
    ]
    private static let markEdge = Colour(0x0C100F)

    /// Draws marks over the picture in `frame`, as the console shows them.
    package func draw(_ marks: [Mark], over frame: Frame) {
        let sheet = AnnotationLayout(photoWidth: frame.width, photoHeight: frame.height)
        let scale = frame.width / Double(sheet.width)
        func point(_ spot: AnnotationLayout.Spot) -> (x: Double, y: Double) {
            (frame.x + Double(spot.x) * scale, frame.y + Double(spot.y) * scale)
        }
        clipping(to: frame) {
            for mark in marks {
                let (start, colour) = (
                    sheet.spot(x: mark.at.x, y: mark.at.y), Self.markColours[mark.colour] ?? Self.markEdge
                )
                if let end = mark.to.map({ sheet.spot(x: $0.x, y: $0.y) }) {
                    let line =
                        mark.kind == .arrow
                        ? AnnotationLayout.arrow(from: start, to: end) : AnnotationLayout.box(from: start, to: end)
                    draw([line.map(point)], closed: mark.kind == .box, stroke: Self.markEdge, width: 12 * scale)
                    draw([line.map(point)], closed: mark.kind == .box, stroke: colour, width: 7 * scale)
                } else if let text = mark.text {
                    let label = sheet.label(ofLength: text.unicodeScalars.count, at: start)
                    let (size, anchor) = (Double(label.size) * scale, point(label.anchor))
                    let words = Paragraph(
                        text, TextStyle(size: size, isBold: true, colour: colour), width: 4 * frame.width, in: self)
                    let (x, y) = (anchor.x - (label.endsAtAnchor ? words.width : 0), anchor.y - words.baseline)
                    draw(
                        [Frame(x: x - size / 4, y: y, width: words.width + size / 2, height: words.height).corners],
                        fill: Self.markEdge.faded(to: 0.7))
                    words.draw(x: x, y: y, in: self)
                }
            }
        }
    }
}

extension Photo {
    /// The marks, unless the public copy is cropped or turned, where they would point at the wrong things.
    package var marksOnPublicCopy: [Mark] {
        publicCopy?.retouch.crop == nil && publicCopy?.retouch.quarterTurns == nil ? annotations?.marks ?? [] : []
    }
}
