/// The satellites that are expected above a place, and those whose signals a receiver gets.
public struct Sky: Sendable {
    public struct Satellite: Hashable, Sendable {
        public let name: String
        /// The NORAD catalogue number, or nil for a satellite that only the receiver knows of.
        public let noradID: Int?
        public let constellation: Constellation?
        public let direction: SkyDirection
        public var isHeard = false
    }

    /// The largest angle at which a received satellite matches a predicted one. Receivers round to whole degrees, and
    /// use an almanac.
    private static let matchingAngle = 4.0

    /// The satellites, highest first.
    public let satellites: [Satellite]
    /// The median age of the element sets in days, or nil if there are none.
    public let elementAge: Double?

    public init(_ sets: [ElementSet], from observer: Coordinate, at time: Timestamp, heard: [TrackedSatellite] = []) {
        let usable = sets.filter { $0.isPredictable }
        var satellites = usable.map {
            Satellite(
                name: $0.name, noradID: $0.noradID, constellation: $0.constellation,
                direction: $0.direction(from: observer, at: time))
        }.filter { $0.direction.elevation > 0 }

        // Element sets lack the numbers by which receivers know satellites, so they are paired by direction.
        for tracked in heard where tracked.isHeard {
            guard let direction = tracked.direction else { continue }
            let nearest = satellites.indices
                .filter { satellites[$0].constellation == tracked.constellation && !satellites[$0].isHeard }
                .map { (index: $0, angle: satellites[$0].direction.angle(to: direction)) }
                .min { $0.angle < $1.angle }
            if let nearest, nearest.angle <= Self.matchingAngle {
                satellites[nearest.index].isHeard = true
            } else {
                satellites.append(
                    Satellite(
                        name: "\(tracked.constellation.name) \(tracked.number)", noradID: nil,
                        constellation: tracked.constellation, direction: direction, isHeard: true))
            }
        }
        self.satellites = satellites.sorted { $0.direction.elevation > $1.direction.elevation }
        let ages = usable.map { (Double(time.milliseconds) - Double($0.epoch.milliseconds)) / 86_400_000 }.sorted()
        elementAge = ages.isEmpty ? nil : ages[ages.count / 2]
    }
}
