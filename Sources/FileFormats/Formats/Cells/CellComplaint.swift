/// Why a cell of a table cannot be read.
public struct CellComplaint: Error, Hashable, CustomStringConvertible {
    /// Worded to follow the name of the column and the cell's text, and without a full stop.
    public let description: String

    init(_ description: String) { self.description = description }
}
