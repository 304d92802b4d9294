import SystemSupport

extension MemoryBudget {
    /// Reserves the memory for an uploaded file whose whole content is held at once. Its size says little about that,
    /// because it may be compressed.
    package func reserveForFile() async throws -> Reservation { try await reserve(min(capacity / 3 * 2, 400_000_000)) }
}
