/// A part of a closed line that does not cross itself.
struct Loop {
    typealias Point = LocalPlane.Point

    let corners: [Point]
    let area: Double

    private init(_ corners: [Point]) {
        self.corners = corners
        let doubled = zip(corners, corners.dropFirst()).reduce(0) { $0 + ($1.0 - corners[0]).cross($1.1 - corners[0]) }
        area = abs(doubled) / 2
    }

    /// Splits a line into loops, cutting one off wherever the line crosses its remaining part.
    static func all(in line: [Point]) -> [Loop] {
        var (chain, loops) = (Chain(), [Loop]())
        for point in line {
            while let (edge, meeting) = chain.firstMeeting(onTheWayTo: point) {
                loops.append(Loop([meeting] + chain.points[(edge + 1)...]))
                chain.keep(edge + 1)
                chain.append(meeting)
            }
            chain.append(point)
        }
        return loops + [Loop(chain.points)]
    }
}

/// An open line, with a box around each run of edges so that most of them need not be looked at.
private struct Chain {
    private struct Box {
        var low, high: LocalPlane.Point

        init(_ one: LocalPlane.Point, _ other: LocalPlane.Point) {
            (low, high) = (one, one)
            include(other)
        }

        mutating func include(_ point: LocalPlane.Point) {
            (low.east, low.north) = (min(low.east, point.east), min(low.north, point.north))
            (high.east, high.north) = (max(high.east, point.east), max(high.north, point.north))
        }

        func meets(_ other: Box) -> Bool {
            low.east <= other.high.east && other.low.east <= high.east && low.north <= other.high.north
                && other.low.north <= high.north
        }
    }

    private static let runLength = 128
    private static let slack = 1e-9

    private(set) var points: [LocalPlane.Point] = []
    private var boxes: [Box] = []

    mutating func append(_ point: LocalPlane.Point) {
        if let last = points.last {
            guard (point - last).length > Self.slack else { return }
            let run = (points.count - 1) / Self.runLength
            if run < boxes.count { boxes[run].include(point) } else { boxes.append(Box(last, point)) }
        }
        points.append(point)
    }

    /// Keeps only the first `count` points. The last box may then be too large, which does no harm.
    mutating func keep(_ count: Int) {
        points.removeLast(points.count - count)
        boxes.removeLast(boxes.count - (count + Self.runLength - 2) / Self.runLength)
    }

    func firstMeeting(onTheWayTo end: LocalPlane.Point) -> (edge: Int, at: LocalPlane.Point)? {
        guard let start = points.last, points.count > 2 else { return nil }
        let (step, box) = (end - start, Box(start, end))
        var first: (edge: Int, fraction: Double)?
        for run in boxes.indices where boxes[run].meets(box) {
            // Skip the last edge: it ends where the step starts, which is not a crossing.
            for edge in run * Self.runLength..<min((run + 1) * Self.runLength, points.count - 2) {
                let (side, offset) = (points[edge + 1] - points[edge], points[edge] - start)
                let (along, across) = (offset.cross(side) / step.cross(side), offset.cross(step) / step.cross(side))
                // Parallel edges give NaN or infinity, and fail these.
                guard along > Self.slack, along <= 1 + Self.slack, across >= -Self.slack, across <= 1 + Self.slack,
                    along < first?.fraction ?? .infinity
                else { continue }
                first = (edge, along)
            }
        }
        return first.map { ($0.edge, start.moved(by: step, times: $0.fraction)) }
    }
}
