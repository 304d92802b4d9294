import TrigpointAPI

extension Target {
    /// Whether a map of the target should include the position. One distant photo would shrink a parcel to a dot.
    package func isNear(_ position: Coordinate) -> Bool { way(from: position)?.length ?? 0 <= 2000 }
}
