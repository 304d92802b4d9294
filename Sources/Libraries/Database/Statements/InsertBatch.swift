/// One `INSERT` statement with the values of many rows. The next batch can be built while the database writes this one.
public struct InsertBatch: Sendable {
    package private(set) var shape = SQL.Shape()
    private var values: [DatabaseValue] = []
    public private(set) var count = 0

    private let expectedCount: Int

    /// Reserves memory for the expected number of rows. Growing on demand could take twice as much.
    public init(expecting count: Int = 0) { expectedCount = count }

    /// Adds a row. The statement must differ from the first one only in its values.
    public mutating func append(_ insert: SQL) {
        if count == 0 {
            shape = insert.shape
            values.reserveCapacity(expectedCount * insert.values.count)
        }
        precondition(shape.literals.count == insert.shape.literals.count, "the statements differ")
        values += insert.values
        count += 1
    }

    package func values(at index: Int) -> ArraySlice<DatabaseValue> {
        let width = values.count / count
        return values[index * width..<(index + 1) * width]
    }
}
