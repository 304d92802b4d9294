import TrigpointAPI

extension Target {
    /// Whether a map of the target should take in the position. One stray photo would shrink a parcel to a dot.
    package func isNear(_ position: Coordinate) -> Bool { way(from: position)?.length ?? 0 <= 2000 }
}
