/// A short route through some stops, by straight-line distance. It need not end where it began.
public struct Tour: Sendable {
    public struct Waypoint: Sendable {
        public let position: Coordinate
        public let name: String
        public let note: String

        public init(position: Coordinate, name: String, note: String) {
            (self.position, self.name, self.note) = (position, name, note)
        }
    }

    private static let attempts = 8

    /// The indices of the stops, in the order in which to visit them.
    public let order: [Int]

    /// Plans a route through the stops.
    ///
    /// - Parameter start: Where the route begins. If nil, it begins at whichever stop makes it shortest.
    public init(through stops: [Coordinate], from start: Coordinate? = nil) {
        // Two extra nodes stand for the start and the open end. A nil node is at distance zero from every other.
        let places = stops.map { Optional($0) } + [start, nil]
        let distances = places.map { from in places.map { to in from.flatMap { from in to?.distance(to: from) } ?? 0 } }
        let firsts = stride(from: 0, to: stops.count, by: max(stops.count / Self.attempts, 1))
        let ways = firsts.map { Way(distances: distances, first: $0) }
        order = ways.min { $0.length < $1.length }.map { Array($0.nodes.dropFirst().dropLast()) } ?? []
    }

    /// A route for a navigation app, with each stop as a waypoint too, because some apps read only one of the two.
    public static func gpx(of stops: [Waypoint], named name: String) -> String {
        func points(_ tag: String) -> String {
            stops.map { GPX().point(tag, $0.position, about: GPX.descriptionElements($0.name, note: $0.note)) }.joined()
        }
        return GPX.opening + points("wpt") + XML.element("rte", GPX.descriptionElements(name) + points("rtept")) + "\n"
            + GPX.closing
    }
}

/// A route built by nearest neighbour, and then improved until neither a reversal (2-opt) nor moving a stop helps.
private struct Way {
    /// The smallest gain that counts, in metres. A smaller one could be a rounding error, and cause an endless loop.
    private static let leastGain = 0.001

    private let distances: [[Double]]
    private(set) var nodes: [Int]

    init(distances: [[Double]], first: Int) {
        self.distances = distances
        let count = distances.count - 2
        nodes = [count, first]
        var left = (0..<count).filter { $0 != first }
        while let last = nodes.last, let next = left.min(by: { distances[last][$0] < distances[last][$1] }) {
            nodes.append(next)
            left.removeAll { $0 == next }
        }
        nodes.append(count + 1)
        while reverseStretches() || moveStops() {}
    }

    var length: Double { (1..<nodes.count).reduce(0) { $0 + leg($1 - 1, $1) } }

    private func leg(_ from: Int, _ to: Int) -> Double { distances[nodes[from]][nodes[to]] }

    private mutating func reverseStretches() -> Bool {
        var hasImproved = false
        for first in 1..<nodes.count - 1 {
            for last in first + 1..<nodes.count - 1 {
                let gain = leg(first - 1, first) + leg(last, last + 1) - leg(first - 1, last) - leg(first, last + 1)
                guard gain > Self.leastGain else { continue }
                nodes[first...last].reverse()
                hasImproved = true
            }
        }
        return hasImproved
    }

    private mutating func moveStops() -> Bool {
        var hasImproved = false
        for stop in 1..<nodes.count - 1 {
            let saved = leg(stop - 1, stop) + leg(stop, stop + 1) - leg(stop - 1, stop + 1)
            let better = (1..<nodes.count).first {
                $0 != stop && $0 != stop + 1
                    && saved - leg($0 - 1, stop) - leg(stop, $0) + leg($0 - 1, $0) > Self.leastGain
            }
            guard let better else { continue }
            nodes.insert(nodes.remove(at: stop), at: better > stop ? better - 1 : better)
            hasImproved = true
        }
        return hasImproved
    }
}
