public struct EmptiedBin: Codable, Hashable, Sendable {
    public var erased: Int
    /// The number of reports that the caller still sees in the bin.
    public var kept: Int

    package init(erased: Int, kept: Int) { (self.erased, self.kept) = (erased, kept) }
}
