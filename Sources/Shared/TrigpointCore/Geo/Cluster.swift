/// Positions that a map shows as one marker.
public struct Cluster: Hashable, Sendable {
    public static let zoomLevels = 0...24
    /// The distance in pixels below which two markers would overlap.
    private static let markerSpacing = 64.0

    public private(set) var centre: Coordinate
    public private(set) var count: Int
    public private(set) var bounds: BoundingBox
    /// The member that represents the cluster: the highest of the numbers that the caller gave its members.
    public private(set) var representative: Int64

    public init(centre: Coordinate, count: Int, bounds: BoundingBox, representative: Int64) {
        self.centre = centre
        self.count = count
        self.bounds = bounds
        self.representative = representative
    }

    /// The grid to count in: cells 64 pixels wide at `zoom`, or coarser if that keeps the reply small.
    public static func grid(for view: BoundingBox, zoom: Int) -> CellGrid {
        CellGrid(covering: view, inAtMost: 1024, noFinerThan: clamped(zoom) + 2)
    }

    /// Joins clusters whose markers would overlap on a web map, as those of neighbouring cells often do.
    public static func merging(_ clusters: [Cluster], zoom: Int) -> [Cluster] {
        let spacing = markerSpacing / (256 * Double(Int64(1) << Int64(clamped(zoom))))
        var merged: [(anchor: MapPoint, cluster: Cluster)] = []
        for cluster in clusters.sorted(by: { ($0.count, $0.representative) > ($1.count, $1.representative) }) {
            let point = MapPoint(cluster.centre)
            if let index = merged.firstIndex(where: { $0.anchor.isWithin(spacing, of: point) }) {
                merged[index].cluster.absorb(cluster)
            } else {
                merged.append((point, cluster))
            }
        }
        return merged.map { $0.cluster }
    }

    private static func clamped(_ zoom: Int) -> Int { min(max(zoom, zoomLevels.lowerBound), zoomLevels.upperBound) }

    private mutating func absorb(_ other: Cluster) {
        count += other.count
        let weight = Double(other.count) / Double(max(count, 1))
        let eastwards = wrapped(longitude: other.centre.longitude - centre.longitude)
        centre = Coordinate(
            uncheckedLatitude: centre.latitude + (other.centre.latitude - centre.latitude) * weight,
            longitude: wrapped(longitude: centre.longitude + eastwards * weight))
        bounds = bounds.union(other.bounds)
        representative = max(representative, other.representative)
    }
}
