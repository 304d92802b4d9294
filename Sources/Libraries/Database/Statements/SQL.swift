/// A statement or a part of one. Interpolated values become bound parameters; only literals become SQL text.
///
///     try db.run("UPDATE reports SET title = \(title) WHERE key = \(key)")
public struct SQL: Sendable, ExpressibleByStringInterpolation, StringInterpolationProtocol {
    package private(set) var shape = Shape()
    package private(set) var values: [DatabaseValue] = []

    public init(stringLiteral literal: StaticString) { shape.append(literal) }
    /// Creates a statement from text that is built at run time from a schema's names, with a `?` for each value. It
    /// cannot be interpolated into another statement.
    package init(composed text: String, values: [DatabaseValue] = []) { (shape.composed, self.values) = (text, values) }
    public init(stringInterpolation: SQL) { self = stringInterpolation }
    public init(literalCapacity: Int, interpolationCount: Int) {
        shape.literals.reserveCapacity(2 * interpolationCount + 1)
        values.reserveCapacity(interpolationCount)
    }

    public mutating func appendLiteral(_ literal: StaticString) { shape.append(literal) }

    @inlinable public mutating func appendInterpolation(_ value: (some DatabaseValueConvertible)?) {
        bind(value?.databaseValue ?? .null)
    }

    @usableFromInline mutating func bind(_ value: DatabaseValue) {
        shape.append("?")
        values.append(value)
    }

    public mutating func appendInterpolation(_ fragment: SQL) {
        shape.literals += fragment.shape.literals
        values += fragment.values
    }

    /// Appends a parenthesised list for `IN`. An empty list matches nothing.
    public mutating func appendInterpolation(list values: some Collection<some DatabaseValueConvertible>) {
        guard let first = values.first?.databaseValue else { return appendLiteral("(NULL)") }
        // Long lists are padded with their first value, so that a few prepared statements serve all lengths.
        let padding = repeatElement(first, count: values.count > 8 ? (16 - values.count % 16) % 16 : 0)
        for (index, value) in (values.map(\.databaseValue) + padding).enumerated() {
            appendLiteral(index == 0 ? "(" : ", ")
            bind(value)
        }
        appendLiteral(")")
    }

    /// Appends a column in a form that stops the query planner from using an index on it to filter or sort.
    public mutating func appendInterpolation(unindexed column: SQL) {
        appendInterpolation("COALESCE(\(column), NULL)" as SQL)
    }

    /// A condition that holds when all of `conditions` do.
    public static func all(_ conditions: [SQL]) -> SQL {
        conditions.isEmpty ? "TRUE" : "(\(conditions.joined(by: " AND ")))"
    }

    /// A condition that holds when one of `conditions` does.
    public static func any(_ conditions: [SQL]) -> SQL {
        conditions.isEmpty ? "FALSE" : "(\(conditions.joined(by: " OR ")))"
    }

    public static func commaSeparated(_ parts: [SQL]) -> SQL { parts.joined(by: ", ") }

    /// A condition that holds when `column` contains `text`, in which no character is a wildcard.
    public static func column(_ column: SQL, contains text: String) -> SQL {
        var pattern = String.UnicodeScalarView()
        for scalar in text.unicodeScalars {
            if "%_!".unicodeScalars.contains(scalar) { pattern.append("!") }
            pattern.append(scalar)
        }
        return "\(column) LIKE \("%" + String(pattern) + "%") ESCAPE '!'"
    }
}

extension [SQL] {
    fileprivate func joined(by separator: StaticString) -> SQL {
        var whole: SQL = ""
        for (index, part) in enumerated() {
            if index > 0 { whole.appendLiteral(separator) }
            whole.appendInterpolation(part)
        }
        return whole
    }
}
