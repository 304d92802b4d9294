import CMath

/// DBSCAN on the globe.
///
/// A position is a core one when `minimum` positions, itself among them, lie within `radius`. Core positions within
/// that distance of each other share a cluster. Any other position joins the nearest core one in reach, or is noise.
public struct DensityClustering: Sendable {
    /// The radius of a neighbourhood, in metres on the sphere. It is at least one.
    public let radius: Double
    public let minimum: Int

    public init(radius: Double, minimum: Int) {
        (self.radius, self.minimum) = (radius >= 1 ? min(radius, Earth.meanRadius) : 1, minimum)
    }

    /// Returns each cluster as the indices of its positions. Noise is left out.
    public func clusters(of positions: [Coordinate]) -> [[Int]] {
        let space = CubeGrid(positions, reach: 2 * Earth.meanRadius * sin(radius / (2 * Earth.meanRadius)))
        let isCore = findCores(in: space)
        let cores = space.cubes.map { space.extent(of: $0.filter { isCore[$0] }) }
        var sets = DisjointSets(count: space.cubes.count)
        // For each point, a cube whose core points it goes with.
        var anchors = [Int?](repeating: nil, count: positions.count)

        space.forEachCube { cube, neighbours in
            for other in neighbours where other > cube && sets.root(of: cube) != sets.root(of: other) {
                guard cores[cube] != nil, let theirs = cores[other] else { continue }
                let isLinked = space.cubes[cube].contains { point in
                    isCore[point] && space.reaches(theirs, from: point)
                        && space.cubes[other].contains { isCore[$0] && space.areNear(point, $0) }
                }
                if isLinked { sets.join(cube, other) }
            }
            for point in space.cubes[cube] {
                anchors[point] = isCore[point] ? cube : space.cube(nearest: point, among: neighbours) { isCore[$0] }
            }
        }

        var (clusters, numbers) = ([[Int]](), [Int?](repeating: nil, count: space.cubes.count))
        for (point, anchor) in anchors.enumerated() {
            guard let root = anchor.map({ sets.root(of: $0) }) else { continue }
            let number = numbers[root] ?? clusters.count
            if numbers[root] == nil { clusters.append([]) }
            numbers[root] = number
            clusters[number].append(space.indices[point])
        }
        return clusters
    }

    private func findCores(in space: CubeGrid) -> [Bool] {
        var isCore = [Bool](repeating: true, count: space.indices.count)
        space.forEachCube { cube, neighbours in
            guard space.cubes[cube].count < minimum else { return }
            for point in space.cubes[cube] {
                var count = 0
                for other in neighbours where count < minimum {
                    for candidate in space.cubes[other] where space.areNear(point, candidate) { count += 1 }
                }
                isCore[point] = count >= minimum
            }
        }
        return isCore
    }
}

private struct DisjointSets {
    private var parents: [Int]

    init(count: Int) { parents = Array(0..<count) }

    mutating func root(of member: Int) -> Int {
        var root = member
        while parents[root] != root {
            parents[root] = parents[parents[root]]
            root = parents[root]
        }
        return root
    }

    mutating func join(_ one: Int, _ other: Int) {
        let (kept, joined) = (root(of: one), root(of: other))
        parents[joined] = kept
    }
}
