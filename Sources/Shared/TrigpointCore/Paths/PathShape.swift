/// The length of a walk, and the land that it encloses once its end is joined to its start.
public struct PathShape: Hashable, Sendable {
    /// Why a walk has no area.
    public enum Flaw: String, Error, CaseIterable, Sendable {
        case tooFewPoints = "too_few_points"
        case straightLine = "straight_line"
        case crossesItself = "crosses_itself"
    }

    /// The length in metres on the ellipsoid, without the gaps.
    public let length: Double
    /// The straight distance from the end back to the start, in metres.
    public let closingLength: Double
    public let enclosure: Result<Ring, Flaw>

    public init(_ points: [PathPoint]) {
        let positions = points.map { $0.position }
        length = points.segments.reduce(0) { $0 + $1.map { $0.position }.geodesicLength }
        closingLength = (Array(positions.suffix(1)) + positions.prefix(1)).geodesicLength
        let accuracies = points.compactMap { $0.accuracy }.sorted()
        enclosure = Self.enclosure(of: positions, accuracy: accuracies.isEmpty ? 0 : accuracies[accuracies.count / 2])
    }

    /// The ring that the positions enclose, or why there is none. Pass an accuracy of zero for drawn or surveyed
    /// corners.
    public static func enclosure(of positions: [Coordinate], accuracy: Double) -> Result<Ring, Flaw> {
        guard let origin = positions.first else { return .failure(.tooFewPoints) }
        let plane = LocalPlane(at: origin)
        var points: [LocalPlane.Point] = []
        for position in positions + [origin] where plane.point(position) != points.last {
            points.append(plane.point(position))
        }
        guard points.count >= 4 else { return .failure(.tooFewPoints) }
        guard !isStraight(points, within: min(max(accuracy, 0.1), 5)) else { return .failure(.straightLine) }

        let loops = Loop.all(in: points).sorted { $0.area > $1.area }
        guard let main = loops.first, let ring = Ring(main.corners.map { plane.coordinate($0) }), main.area > 0 else {
            return .failure(.straightLine)
        }
        // Ignore small loops: fixes drift, so every real walk has some, and most walks overshoot their start.
        let knot = min(25, main.area / 10)
        let stray = loops.dropFirst().reduce(0) { $0 + ($1.area > knot ? $1.area : 0) }
        return stray <= main.area / 50 ? .success(ring) : .failure(.crossesItself)
    }

    private static func isStraight(_ points: [LocalPlane.Point], within tolerance: Double) -> Bool {
        func farthest(from origin: LocalPlane.Point) -> LocalPlane.Point {
            points.max { ($0 - origin).length < ($1 - origin).length } ?? origin
        }
        let start = farthest(from: points[0])
        let axis = farthest(from: start) - start
        let offsets = points.map { axis.cross($0 - start) / axis.length }
        let width = (offsets.max() ?? 0) - (offsets.min() ?? 0)
        return width <= min(2 * tolerance, axis.length / 10)
    }
}
