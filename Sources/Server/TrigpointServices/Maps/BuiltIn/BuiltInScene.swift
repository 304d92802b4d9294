import Database
import Drawing
import Formats
import TrigpointAPI

/// What the built-in map shows in one view.
package struct BuiltInScene: Sendable {
    private typealias Line = [(x: Double, y: Double)]

    /// Natural Earth can be a kilometre off, so closer views have no rivers and borders to mislead anyone.
    private static let maxLineZoom = 12.0
    /// Browsers enlarge the tiles of the next level for all closer views, and would blur its names.
    private static let maxTownZoom = Double(BuiltInMap.deepestNeededZoom - 1)
    /// The fewest inhabitants that get a town named, by zoom level.
    private static let minPopulations = [.max, 8_000_000, 4_000_000, 1_500_000, 500_000, 200_000, 80_000, 30_000]
    /// The space that a town's name keeps free of smaller towns.
    private static let (labelWidth, labelGap) = (100.0, 30.0)
    private static let (sea, ground, ink) = (Colour(0xBCD9E8), Colour(0xF3F1E9), Colour(0x46504B))

    private let view: MapView
    private var lines: [String: [Line]] = [:]
    private let towns: [(name: String, x: Double, y: Double)]

    init(_ view: MapView, shapes db: Connection, towns gazetteer: Gazetteer) throws {
        self.view = view
        towns = view.zoom > Self.maxTownZoom ? [] : Self.towns(in: view, from: gazetteer)
        let scale = view.zoom < 3 ? 110 : view.zoom < 6 ? 50 : 10
        let (edges, corner, perMetre) = (view.widened(by: 2).metres, view.metres, view.worldWidth / MapView.equator)
        for kind in view.zoom > Self.maxLineZoom ? ["land"] : ["land", "river", "border"] {
            for world in [-MapView.equator, 0, MapView.equator] {
                let shapes = try db.rows(
                    """
                    SELECT shape FROM shapes WHERE scale = \(scale) AND kind = \(kind)
                        AND west <= \(edges.east - world) AND east >= \(edges.west - world)
                        AND south <= \(edges.north) AND north >= \(edges.south)
                    """
                ) { twkbLines(in: Array(try $0.nextBytes())) ?? [] }
                lines[kind, default: []] += shapes.joined().map { line in
                    line.map {
                        ((Double($0.x) + world - corner.west) * perMetre, (corner.north - Double($0.y)) * perMetre)
                    }
                }
            }
        }
    }

    /// Names each town that has no larger one beside it. Neighbouring tiles thus agree about names on their edges.
    private static func towns(in view: MapView, from gazetteer: Gazetteer) -> [(name: String, x: Double, y: Double)] {
        let minPopulation = minPopulations.dropFirst(max(Int(view.zoom), 0)).first ?? 0
        let nearby = gazetteer.largest(in: view.widened(by: 1.5 * labelWidth).bounds, limit: 2000)
            .filter { $0.properties.population >= minPopulation }
            .compactMap { town in town.geometry.position.map { (name: town.properties.name, spot: view.spot($0)) } }
        return nearby.indices.filter { index in
            let (x, y) = nearby[index].spot
            return abs(x - view.width / 2) < (view.width + labelWidth) / 2
                && abs(y - view.height / 2) < view.height / 2 + labelGap
                && !nearby[..<index].contains { abs($0.spot.x - x) < labelWidth && abs($0.spot.y - y) < labelGap }
        }.map { (nearby[$0].name, nearby[$0].spot.x, nearby[$0].spot.y) }
    }

    /// Draws the scene with its top left corner at a point. It may reach past the view's edges.
    package func draw(on canvas: Canvas, x: Double, y: Double, textSize: Double) {
        func placed(_ kind: String) -> [Line] { lines[kind, default: []].map { $0.map { ($0.x + x, $0.y + y) } } }
        canvas.draw([Frame(x: x, y: y, width: view.width, height: view.height).corners], fill: Self.sea)
        canvas.draw(placed("land"), fill: Self.ground)
        canvas.draw(placed("river"), closed: false, stroke: Colour(0x8FBCD4), width: view.zoom < 6 ? 0.7 : 1.3)
        canvas.draw(placed("border"), closed: false, stroke: Colour(0xB09CAE), width: view.zoom < 4 ? 0.7 : 1.2)
        for town in towns {
            canvas.drawDisc(x: x + town.x, y: y + town.y, radius: textSize / 5, fill: Self.ink)
            let name = Paragraph(
                town.name, TextStyle(size: textSize, colour: Self.ink), width: Self.labelWidth, alignment: .centre,
                maxLines: 1, in: canvas)
            name.draw(x: x + town.x - Self.labelWidth / 2, y: y + town.y - name.height - 2, in: canvas)
        }
    }
}
