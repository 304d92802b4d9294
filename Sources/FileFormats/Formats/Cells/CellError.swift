/// Why a cell of a table cannot be read.
public struct CellError: Error, Hashable, CustomStringConvertible {
    /// The reason, without a full stop. It is worded to follow the column's name and the cell's text.
    public let description: String

    init(_ description: String) { self.description = description }
}
