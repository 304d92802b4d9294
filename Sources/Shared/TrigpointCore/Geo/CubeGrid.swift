import CMath

/// A spatial index: positions as 3D points, sorted into cubes so small that all points of one are within reach of each
/// other.
///
/// In space there is no antimeridian and no pole, and a straight line orders pairs as their distance on the sphere does.
struct CubeGrid {
    typealias Vector = SIMD3<Double>
    typealias Extent = (low: Vector, high: Vector)

    private struct Address: Comparable {
        /// The cube's x and y in one number: `x * rowLength + y`.
        let column: Int64
        let height: Int64

        static let rowLength: Int64 = 1 << 30

        static func < (left: Self, right: Self) -> Bool { (left.column, left.height) < (right.column, right.height) }
    }

    /// For each point, the index of its position.
    let indices: [Int]
    /// The points of each cube that has any.
    private(set) var cubes: [Range<Int>] = []
    private var addresses: [Address] = []
    private let points: [Vector]
    private let squaredReach: Double

    /// Indexes the positions.
    ///
    /// - Parameter reach: In metres, in a straight line.
    init(_ positions: [Coordinate], reach: Double) {
        let side = reach / 1.7321
        let placed = positions.enumerated().map { index, position in
            let steps = (Self.vector(position) / side).rounded(.down)
            let column = Int64(steps.x) * Address.rowLength + Int64(steps.y)
            return (address: Address(column: column, height: Int64(steps.z)), index: index)
        }
        .sorted { $0.address < $1.address }
        indices = placed.map { $0.index }
        points = indices.map { Self.vector(positions[$0]) }
        squaredReach = reach * reach
        for (point, (address, _)) in placed.enumerated() {
            if address != addresses.last { addresses.append(address) }
            let first = cubes.count == addresses.count ? cubes.removeLast().lowerBound : point
            cubes.append(first..<point + 1)
        }
    }

    /// Visits each cube with those that can hold points within reach of its own, itself among them.
    func forEachCube(_ visit: (_ cube: Int, _ neighbours: [Int]) -> Void) {
        let steps: ClosedRange<Int64> = -2...2
        let offsets = steps.flatMap { row in steps.map { row * Address.rowLength + $0 } }
        // The cubes are in order, so the search in each neighbouring column goes on where it last stopped.
        var (marks, neighbours) = ([Int](repeating: 0, count: offsets.count), [Int]())
        for (cube, address) in addresses.enumerated() {
            neighbours.removeAll(keepingCapacity: true)
            for (index, offset) in offsets.enumerated() {
                let lowest = Address(column: address.column + offset, height: address.height - 2)
                let highest = Address(column: lowest.column, height: address.height + 2)
                var other = marks[index]
                while other < addresses.count, addresses[other] < lowest { other += 1 }
                marks[index] = other
                while other < addresses.count, addresses[other] <= highest {
                    neighbours.append(other)
                    other += 1
                }
            }
            visit(cube, neighbours)
        }
    }

    func areNear(_ one: Int, _ other: Int) -> Bool { Self.square(points[one] - points[other]) <= squaredReach }

    func reaches(_ extent: Extent, from point: Int) -> Bool {
        let nearest = points[point].clamped(lowerBound: extent.low, upperBound: extent.high)
        return Self.square(points[point] - nearest) <= squaredReach
    }

    /// The bounding box of the points, or nil if there are none.
    func extent(of members: [Int]) -> Extent? {
        guard let first = members.first.map({ points[$0] }) else { return nil }
        return members.reduce((first, first)) { (pointwiseMin($0.0, points[$1]), pointwiseMax($0.1, points[$1])) }
    }

    /// The cube of the nearest wanted point within reach, or nil if there is none.
    func cube(nearest point: Int, among neighbours: [Int], where isWanted: (Int) -> Bool) -> Int? {
        var best: (cube: Int?, square: Double) = (nil, squaredReach)
        for cube in neighbours {
            for other in cubes[cube] where isWanted(other) {
                let square = Self.square(points[point] - points[other])
                if square <= best.square { best = (cube, square) }
            }
        }
        return best.cube
    }

    private static func square(_ vector: Vector) -> Double { (vector * vector).sum() }

    private static func vector(_ position: Coordinate) -> Vector {
        let (latitude, longitude) = (position.latitude.radians, position.longitude.radians)
        return Earth.meanRadius * Vector(cos(latitude) * cos(longitude), cos(latitude) * sin(longitude), sin(latitude))
    }
}
