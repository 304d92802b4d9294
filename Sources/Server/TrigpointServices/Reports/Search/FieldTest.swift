import Database
import TrigpointAPI
import TrigpointCommon

/// A filter on one field, parsed according to the field's kind.
struct FieldTest {
    /// The condition for an exact value. `spelling` is that value as the index stores it.
    private(set) var equality: (spelling: String, condition: ReportCondition)?
    /// The range of values, or two ranges if one end is a number and the other a date.
    private(set) var ranges: [(column: ReportColumn, least: DatabaseValue?, most: DatabaseValue?)] = []

    /// - Parameter kind: The field's kind, or nil if it is unknown. A value is then read as text, and a bound as a date
    ///   or a number, whichever it looks like.
    init(_ filter: FieldFilter, key: String, kind: FormField.Kind?) throws(Problem) {
        let kind = kind == .heading ? .number : kind
        if let text = filter.value {
            let value = try Self.read(text, as: kind ?? .text, for: .field(key))
            let (column, stored) = Self.stored(value, ofField: key, kind: kind)
            equality = (value.description.searchKey, .equals(column, stored))
        }
        func end(_ text: String?, _ parameter: Parameter<String>) throws(Problem) -> (
            column: ReportColumn, value: DatabaseValue
        )? {
            guard let text else { return nil }
            let kind = kind ?? ((try? CalendarDate(typed: text)) == nil ? .number : .date)
            guard kind.hasRange else { throw .invalid(parameter.name, "is only for a number or a date") }
            return Self.stored(try Self.read(text, as: kind, for: parameter), ofField: key, kind: kind)
        }
        let (least, most) = try (
            end(filter.minimum, .minimum(ofField: key)), end(filter.maximum, .maximum(ofField: key))
        )
        if let least { ranges.append((least.column, least.value, least.column == most?.column ? most?.value : nil)) }
        if let most, most.column != least?.column { ranges.append((most.column, nil, most.value)) }
    }

    /// Parses a filter's value. It ignores the field's current range and choices, which older reports need not meet.
    private static func read(
        _ text: String, as kind: FormField.Kind, for parameter: Parameter<String>
    ) throws(Problem) -> FieldValue {
        do {
            return try FormField("", kind.hasChoices ? .text : kind).read(.text(text)) ?? .text("")
        } catch {
            throw .invalid(parameter.name, error)
        }
    }

    private static func stored(
        _ value: FieldValue, ofField key: String, kind: FormField.Kind?
    ) -> (column: ReportColumn, value: DatabaseValue) {
        if case .number(let number) = value { return (.number(field: key), .real(number)) }
        return (kind == .date ? .day(field: key) : .text(field: key), .text(value.description.searchKey))
    }
}

extension FieldFilter {
    static let maxCount = 20

    /// Reads `field.KEY`, `field.KEY.min` and `field.KEY.max`. A blank one counts as absent.
    package static func all(in query: [String: String]) throws(Problem) -> [String: FieldFilter] {
        var filters: [String: FieldFilter] = [:]
        for (name, text) in query.sorted(by: { $0.key < $1.key }) where !FieldValue.text(text).isBlank {
            let parts = name.split(separator: ".", maxSplits: 2, omittingEmptySubsequences: false)
            guard parts.count > 1, parts[0] == "field" else { continue }
            let key = try String(parts[1]).validFieldKey("field")
            switch parts.dropFirst(2).first {
            case nil: filters[key, default: FieldFilter()].value = text
            case "min": filters[key, default: FieldFilter()].minimum = text
            case "max": filters[key, default: FieldFilter()].maximum = text
            default: throw .invalid(Parameter.field(key).name, "can be followed only by .min or .max")
            }
            guard filters.count <= maxCount else { throw .invalid("field", "can filter at most \(maxCount) fields") }
        }
        return filters
    }
}
