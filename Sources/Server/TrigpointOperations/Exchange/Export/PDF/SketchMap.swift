import Drawing
import Foundation
import TrigpointAPI
import TrigpointCommon
import TrigpointServices

/// A map without background tiles. It shows the target, paths, photos with their headings, a north arrow and a scale.
struct SketchMap {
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

    var isEmpty: Bool { positions.isEmpty }

    private var positions: [Coordinate] {
        let targetPoints: [Coordinate] =
            switch target {
            case .point(let point): [point]
            case .area(let outline): outline.rings.flatMap(\.points)
            case nil: []
            }
        return targetPoints + paths.joined().map(\.position) + pins.map(\.position)
    }

    func draw(in frame: Frame, on document: PDFDocument) {
        guard let centre = BoundingBox(around: positions)?.centre else { return }
        let plane = LocalPlane(at: centre)
        let reach = positions.map(plane.point).reduce((east: Self.minSpan / 2, north: Self.minSpan / 2)) {
            (max($0.east, abs($1.east)), max($0.north, abs($1.north)))
        }
        let scale = min((frame.width / 2 - 26) / reach.east, (frame.height / 2 - 26) / reach.north)
        func spot(_ position: Coordinate) -> Spot {
            let point = plane.point(position)
            return (frame.x + frame.width / 2 + point.east * scale, frame.y + frame.height / 2 - point.north * scale)
        }

        document.draw([frame.corners], fill: Colour(0xF1F3EE), stroke: .line)
        document.clipping(to: frame) {
            switch target {
            case .area(let outline):
                document.draw(
                    outline.rings.map { $0.points.map(spot) }, fill: Self.green.faded(to: 0.15), stroke: Self.green)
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
        drawLegend(in: frame, scale: scale, centre: centre, on: document)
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

    private func drawLegend(in frame: Frame, scale: Double, centre: Coordinate, on document: PDFDocument) {
        let (right, bottom) = (frame.x + frame.width - 14, frame.y + frame.height - 9)
        Paragraph("N", TextStyle(size: 8, isBold: true, colour: .ink), width: 20, alignment: .centre, in: document)
            .draw(x: right - 10, y: frame.y + 3, in: document)
        document.draw(
            [[(right, frame.y + 15), (right + 4.5, frame.y + 29), (right, frame.y + 25), (right - 4.5, frame.y + 29)]],
            fill: .ink)

        let longest = frame.width / 3 / scale
        let power = pow(10, log10(longest).rounded(.down))
        let metres = [5, 2, 1].map { $0 * power }.first { $0 <= longest } ?? power
        let (start, end) = (frame.x + 9, frame.x + 9 + metres * scale)
        document.draw(
            [[(start, bottom - 4), (start, bottom), (end, bottom), (end, bottom - 4)]], closed: false, stroke: .ink)
        let text = metres < 1000 ? "\(metres.fixed(0)) m" : "\((metres / 1000).fixed(0)) km"
        Paragraph(text, .small, width: 80, in: document).draw(x: start + 3, y: bottom - 11, in: document)
        Paragraph("Centre \(centre.readable)", .small, width: frame.width - 30, in: document)
            .draw(x: frame.x + 6, y: frame.y + 4, in: document)
    }
}
