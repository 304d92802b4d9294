import Drawing
import Foundation
import TrigpointAPI
import TrigpointCommon
import TrigpointServices

/// A map of the target, paths, and photos with their headings, over the project's base map.
struct SketchMap: Sendable {
    struct Pin {
        let position: Coordinate
        let heading, accuracy: Double?
        let label: String?

        init?(_ photo: Photo, of report: Report, label: String?) {
            guard let position = photo.capture?.position ?? report.position else { return nil }
            (self.position, self.label) = (position, label)
            (heading, accuracy) = (photo.trueHeading, photo.capture?.accuracyM)
        }
    }

    private typealias Spot = (x: Double, y: Double)

    /// The smallest width and height that the map covers, in metres.
    private static let minSpan = 80.0
    private static let green = Colour(0x2F7D46)
    private static let blue = Colour(0x1668C9)

    let target: Target?
    let paths: [[PathPoint]]
    let pins: [Pin]

    /// The room for the legend and the credit, which take more lines under a narrow map.
    static func footHeight(width: Double) -> Double { width < 300 ? 56 : 36 }

    private var positions: [Coordinate] {
        let targetPoints: [Coordinate] =
            switch target {
            case .point(let point): [point]
            case .area(let outline): outline.rings.flatMap(\.points)
            case nil: []
            }
        return targetPoints + paths.joined().map(\.position) + pins.map(\.position)
    }

    /// Returns the part of the world that the map shows, or nil if there is nothing to show.
    func view(width: Double, height: Double) -> MapView? {
        guard let middle = BoundingBox(around: positions)?.centre else { return nil }
        let world = MapView(centre: MapPoint(middle), worldWidth: 1, width: 0, height: 0)
        let least = Self.minSpan / 2 / Self.worldMetres(at: middle)
        let reach = positions.map(world.spot).reduce((x: least, y: least)) {
            (max($0.x, abs($1.x)), max($0.y, abs($1.y)))
        }
        let worldWidth = min((width / 2 - 26) / reach.x, (height / 2 - 26) / reach.y)
        return MapView(centre: world.centre, worldWidth: worldWidth, width: width, height: height)
    }

    /// The length of the parallel through a position.
    private static func worldMetres(at position: Coordinate) -> Double {
        MapView.equator * cos(min(abs(position.latitude), 85) * .pi / 180)
    }

    /// Draws the map at the top of the frame, with its legend and credit below. The frame has `footHeight` for those.
    func draw(in whole: Frame, over background: MapBackground?, on document: PDFDocument) {
        let frame = Frame(
            x: whole.x, y: whole.y, width: whole.width, height: whole.height - Self.footHeight(width: whole.width))
        guard let centre = BoundingBox(around: positions)?.centre,
            let view = view(width: frame.width, height: frame.height)
        else { return }
        let scale = view.worldWidth / Self.worldMetres(at: centre)
        func spot(_ position: Coordinate) -> Spot {
            let (x, y) = view.spot(position)
            return (frame.x + x, frame.y + y)
        }

        document.clipping(to: frame) {
            switch background?.content {
            case .picture(let picture): document.draw(picture, in: frame)
            case .builtIn(let scene): scene.draw(on: document, x: frame.x, y: frame.y, textSize: 7)
            case nil: break
            }
            switch target {
            case .area(let outline):
                let rings = outline.rings.map { $0.points.map(spot) }
                // A white edge keeps the line visible on a photo of green fields.
                document.draw(rings, fill: Self.green.faded(to: 0.15), stroke: .white, width: 2.6)
                document.draw(rings, stroke: Self.green, width: 1.2)
            case .point(let point):
                document.drawDisc(
                    x: spot(point).x, y: spot(point).y, radius: 7, fill: Self.green.faded(to: 0.3), stroke: Self.green)
            case nil: break
            }
            for points in paths {
                document.draw([points.map { spot($0.position) }], stroke: Self.blue, width: 0.6, dashed: true)
                document.draw(
                    points.segments.map { $0.map { spot($0.position) } }, closed: false, stroke: Self.blue, width: 1.3)
            }
            for pin in pins { drawAccuracyAndHeading(of: pin, at: spot(pin.position), scale: scale, on: document) }
            for pin in pins { drawMarker(pin.label, at: spot(pin.position), on: document) }
        }
        document.draw([frame.corners], stroke: .line)
        drawBearings(in: frame, scale: scale, centre: centre, on: document)
        let top = drawLegend(x: frame.x, y: frame.y + frame.height + 3, width: frame.width, on: document)
        let lines = max(Int((whole.y + whole.height - top) / 8), 1)
        Paragraph(
            background?.note ?? "", TextStyle(size: 5.8, colour: .softInk), width: frame.width, maxLines: lines,
            in: document
        )
        .draw(x: frame.x, y: top, in: document)
    }

    /// Names the marks that the map has, and returns the bottom of the last line.
    private func drawLegend(x left: Double, y top: Double, width: Double, on document: PDFDocument) -> Double {
        var (x, y) = (left, top)
        func add(_ name: String, if isShown: Bool, _ drawMark: (Double, Double) -> Void) {
            guard isShown else { return }
            let text = Paragraph(name, .small, width: width, in: document)
            if x + 13 + text.width > left + width { (x, y) = (left, y + 11) }
            drawMark(x + 5, y + 5)
            text.draw(x: x + 13, y: y, in: document)
            x += text.width + 22
        }
        add("Photo", if: !pins.isEmpty) { drawMarker(nil, at: ($0, $1), on: document) }
        add("Direction", if: pins.contains { $0.heading != nil }) { x, y in
            let (tip, end) = (x - 5, x + 5)
            document.draw([[(tip, y), (end, y - 4), (end, y + 4)]], fill: Colour.signal.faded(to: 0.35))
        }
        add("Accuracy", if: pins.contains { $0.accuracy != nil }) {
            document.drawDisc(x: $0, y: $1, radius: 4.5, fill: Colour.signal.faded(to: 0.15))
        }
        add("Place of the task", if: target != nil) {
            let square = Frame(x: $0 - 4, y: $1 - 4, width: 8, height: 8)
            document.draw([square.corners], fill: Self.green.faded(to: 0.15), stroke: Self.green)
        }
        add("Walked path", if: !paths.isEmpty) {
            document.draw([[($0 - 5, $1), ($0 + 5, $1)]], closed: false, stroke: Self.blue, width: 1.3)
        }
        return y + 12
    }

    private func drawAccuracyAndHeading(of pin: Pin, at spot: Spot, scale: Double, on document: PDFDocument) {
        if let accuracy = pin.accuracy {
            document.drawDisc(
                x: spot.x, y: spot.y, radius: min(accuracy * scale, 1000), fill: Colour.signal.faded(to: 0.1))
        }
        guard let heading = pin.heading else { return }
        let arc = stride(from: -30.0, through: 30, by: 10).map { LocalPlane.Point(bearing: heading + $0, length: 26) }
        document.draw([[spot] + arc.map { (spot.x + $0.east, spot.y - $0.north) }], fill: Colour.signal.faded(to: 0.35))
    }

    private func drawMarker(_ label: String?, at spot: Spot, on document: PDFDocument) {
        document.drawDisc(x: spot.x, y: spot.y, radius: label == nil ? 4 : 7, fill: .signal, stroke: .white)
        guard let label else { return }
        let style = TextStyle(size: label.count > 2 ? 5.5 : 7.5, isBold: true, colour: .white)
        let text = Paragraph(label, style, width: 30, alignment: .centre, in: document)
        text.draw(x: spot.x - 15, y: spot.y - text.height / 2, in: document)
    }

    /// Draws the north arrow, the scale and the centre's position.
    private func drawBearings(in frame: Frame, scale: Double, centre: Coordinate, on document: PDFDocument) {
        let (right, bottom) = (frame.x + frame.width - 14, frame.y + frame.height - 9)
        func clear(_ x: Double, _ y: Double, _ width: Double, _ height: Double) {
            document.draw([Frame(x: x, y: y, width: width, height: height).corners], fill: Colour.white.faded(to: 0.8))
        }
        clear(right - 8, frame.y + 3, 16, 29)
        Paragraph("N", TextStyle(size: 8, isBold: true, colour: .ink), width: 20, alignment: .centre, in: document)
            .draw(x: right - 10, y: frame.y + 3, in: document)
        document.draw(
            [[(right, frame.y + 15), (right + 4.5, frame.y + 29), (right, frame.y + 25), (right - 4.5, frame.y + 29)]],
            fill: .ink)

        let longest = frame.width / 3 / scale
        let power = pow(10, log10(longest).rounded(.down))
        let metres = [5, 2, 1].map { $0 * power }.first { $0 <= longest } ?? power
        let (start, end) = (frame.x + 9, frame.x + 9 + metres * scale)
        clear(start - 4, bottom - 13, end - start + 8, 17)
        document.draw(
            [[(start, bottom - 4), (start, bottom), (end, bottom), (end, bottom - 4)]], closed: false, stroke: .ink)
        let text = metres < 1000 ? "\(metres.fixed(0)) m" : "\((metres / 1000).fixed(0)) km"
        Paragraph(text, .small, width: 80, in: document).draw(x: start + 3, y: bottom - 11, in: document)
        let position = Paragraph("Centre \(centre.readable)", .small, width: frame.width - 30, in: document)
        clear(frame.x + 3, frame.y + 3, position.width + 6, position.height + 2)
        position.draw(x: frame.x + 6, y: frame.y + 4, in: document)
    }
}
