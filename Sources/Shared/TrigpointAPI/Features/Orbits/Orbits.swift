/// The orbital element sets of the navigation satellites that the server knows.
public struct Orbits: Codable, Hashable, Sendable {
    /// The element sets as the text of a TLE file.
    public var elements: String
    public var satelliteCount: Int
    /// The median of their epochs.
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
