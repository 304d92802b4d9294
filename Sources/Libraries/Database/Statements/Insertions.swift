/// One `INSERT` with the values of many rows. It can be put together while the database is busy with the last one.
public struct Insertions: Sendable {
    package private(set) var shape = SQL.Shape()
    private var values: [DatabaseValue] = []
    public private(set) var count = 0

    private let expectedCount: Int

    /// Growing by itself would take up to twice the memory.
    public init(expecting count: Int = 0) { expectedCount = count }

    /// Each must differ from the first in its values alone.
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
