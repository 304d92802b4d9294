/// A statement or a part of one. Interpolated values become bound parameters; only literals become SQL text.
///
///     try db.run("UPDATE reports SET title = \(title) WHERE key = \(key)")
public struct SQL: Sendable, ExpressibleByStringInterpolation, StringInterpolationProtocol {
    private(set) var text = ""
    private(set) var values: [DatabaseValue] = []

    public init(stringLiteral literal: StaticString) { text = literal.description }
    public init(stringInterpolation: SQL) { self = stringInterpolation }
    public init(literalCapacity: Int, interpolationCount: Int) { text.reserveCapacity(literalCapacity) }

    public mutating func appendLiteral(_ literal: StaticString) { text += literal.description }

    public mutating func appendInterpolation(_ value: (some DatabaseValueConvertible)?) {
        text += "?"
        values.append(value.databaseValue)
    }

    public mutating func appendInterpolation(_ fragment: SQL) {
        text += fragment.text
        values += fragment.values
    }

    /// A bracketed list for `IN`. An empty one matches nothing.
    public mutating func appendInterpolation(list values: some Collection<some DatabaseValueConvertible>) {
        appendInterpolation(values.isEmpty ? "(NULL)" as SQL : "(\(values.map { "\($0)" }.joined(by: ", ")))")
    }

    /// A column of numbers, in a condition that is to be checked on the rows found, and not used to find them.
    public mutating func appendInterpolation(unindexed column: SQL) { appendInterpolation("+\(column)" as SQL) }

    /// A condition that holds when all of `conditions` do.
    public static func all(_ conditions: [SQL]) -> SQL {
        conditions.isEmpty ? "TRUE" : "(\(conditions.joined(by: " AND ")))"
    }

    /// A condition that holds when one of `conditions` does.
    public static func any(_ conditions: [SQL]) -> SQL {
        conditions.isEmpty ? "FALSE" : "(\(conditions.joined(by: " OR ")))"
    }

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
