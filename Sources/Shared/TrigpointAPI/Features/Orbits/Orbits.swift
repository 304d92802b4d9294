/// The element sets of the navigation satellites that the server knows.
public struct Orbits: Codable, Hashable, Sendable {
    /// As a TLE file.
    public var elements: String
    public var satelliteCount: Int
    /// The middle one of their epochs.
    @Nullable public var epoch: Timestamp?

    package init(elements: String, satelliteCount: Int, epoch: Timestamp?) {
        self.elements = elements
        self.satelliteCount = satelliteCount
        self.epoch = epoch
    }

    private enum CodingKeys: String, CodingKey {
        case elements, epoch
        case satelliteCount = "satellite_count"
    }
}
