import TrigpointAPI
import TrigpointCommon

/// A type that is not a JSON object with fixed keys, and so states its own schema.
protocol SelfDescribing {
    static func describe(in catalogue: SchemaCatalogue) throws -> (schema: JSON, sample: Self)
}

/// An optional whose key is always encoded, with null when it has no value.
protocol AlwaysWritten {}

extension Array: SelfDescribing where Element: Decodable {
    static func describe(in catalogue: SchemaCatalogue) throws -> (schema: JSON, sample: Self) {
        (["type": "array", "items": try catalogue.describe(Element.self).schema], [])
    }
}

extension Dictionary: SelfDescribing where Value: Decodable {
    static func describe(in catalogue: SchemaCatalogue) throws -> (schema: JSON, sample: Self) {
        (["type": "object", "additionalProperties": try catalogue.describe(Value.self).schema], [:])
    }
}

extension Nullable: SelfDescribing, AlwaysWritten {
    static func describe(in catalogue: SchemaCatalogue) throws -> (schema: JSON, sample: Self) {
        (try catalogue.describe(Value?.self).schema, Nullable(wrappedValue: nil))
    }
}

extension Optional: SelfDescribing where Wrapped: Decodable {
    static func describe(in catalogue: SchemaCatalogue) throws -> (schema: JSON, sample: Self) {
        (["anyOf": [try catalogue.describe(Wrapped.self).schema, ["type": "null"]]], nil)
    }
}

extension FieldValue: SelfDescribing {
    static func describe(in catalogue: SchemaCatalogue) throws -> (schema: JSON, sample: Self) {
        (["type": ["string", "number", "boolean", "array", "null"], "items": String.schema], .flag(true))
    }
}

/// A single value, which can also be written as text.
protocol Scalar: SelfDescribing, LosslessStringConvertible {
    static var schema: JSON { get }
    static var example: String { get }
}

extension Scalar {
    static var schema: JSON { ["type": "string", "examples": [.string(example)]] }

    static func describe(in catalogue: SchemaCatalogue) throws -> (schema: JSON, sample: Self) {
        guard let sample = Self(example) else { throw SchemaCatalogue.Undescribable() }
        return (schema, sample)
    }
}

extension String: Scalar {
    static let schema: JSON = ["type": "string"]
    static let example = ""
}

extension Keyword: Scalar {
    static var schema: JSON { String.schema }
    static var example: String { "" }
}

extension Int: Scalar {
    static let schema: JSON = ["type": "integer"]
    static let example = "0"
}

extension Double: Scalar {
    static let schema: JSON = ["type": "number"]
    static let example = "0"
}

extension Bool: Scalar {
    static let schema: JSON = ["type": "boolean"]
    static let example = "true"
}

extension Identifier: Scalar {
    static var schema: JSON { ["type": "string", "format": "uuid"] }
    package static var example: String { "00000000-0000-0000-0000-000000000000" }
}

extension Timestamp: Scalar {
    static let schema: JSON = ["type": "string", "format": "date-time"]
    package static let example = "2026-05-31T14:30:00Z"
}

extension CalendarDate: Scalar {
    static let schema: JSON = ["type": "string", "format": "date"]
    package static let example = "2026-05-31"
}

extension Role: Scalar {
    static let schema: JSON = ["type": "string", "enum": .array(allCases.map { .string($0.rawValue) })]
    static let example = "viewer"
}

extension Scalar where Self: CaseIterable {
    static var schema: JSON { ["type": "string", "enum": .array(allCases.map { .string($0.description) })] }
    static var example: String { allCases.first?.description ?? "" }
}

extension TaskState: Scalar {}
extension TaskOrder: Scalar {}
extension TaskConcern: Scalar {}

extension FormField.Kind: Scalar {
    static let schema: JSON = ["type": "string", "examples": .array((asked + automatic).map { .string("\($0)") })]
    static let example = "text"
}

extension ExportFormat: Scalar {
    static let schema: JSON = ["type": "string", "enum": .array(all.map { .string($0.description) })]
    static let example = "geojson"
}

extension JobState: Scalar {
    static let schema: JSON = ["type": "string", "enum": .array(all.map { .string($0.description) })]
    static let example = "open"
}

extension ExportLayer: Scalar {
    static let schema: JSON = ["type": "string", "enum": .array(all.map { .string($0.description) })]
    static let example = "reports"
}

extension ReportSelection: Scalar { static let example = Report.ID.example }
extension LocalTime: Scalar { static let example = "2026-05-31T14:30:00" }
extension UTCOffset: Scalar { static let example = "+02:00" }
extension BoundingBox: Scalar { static let example = "11.8,43.4,11.9,43.5" }
