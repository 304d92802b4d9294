import Foundation
@_exported import TrigpointCore

/// A value that is encoded as text: in a JSON string, a URL path or a query.
public protocol TextCodable: Codable, ParameterValue {}

extension TextCodable {
    public init(from decoder: any Decoder) throws { self = try Self.decodeText(from: decoder) }

    static func decodeText(from decoder: any Decoder) throws -> Self {
        let container = try decoder.singleValueContainer()
        guard let value = Self(try container.decode(String.self)) else {
            throw DecodingError.dataCorruptedError(in: container, debugDescription: "must be \(Self.expectation)")
        }
        return value
    }

    public func encode(to encoder: any Encoder) throws { try description.encode(to: encoder) }
}

extension Timestamp: TextCodable {
    public static var expectation: String { "a time such as 2026-05-31T14:30:00Z" }

    init(_ date: Date) { self.init(milliseconds: Int64(date.timeIntervalSince1970 * 1000)) }

    public static var now: Timestamp { Timestamp(Date()) }
    public var date: Date { Date(timeIntervalSince1970: Double(milliseconds) / 1000) }
}

extension LocalTime: TextCodable {
    public static var expectation: String { "a local time such as 2026-05-31T14:30:00" }
}

extension CalendarDate: TextCodable {
    public static var expectation: String { "a date such as 2026-05-31" }
}

extension UTCOffset: TextCodable {
    public static var expectation: String { "an offset such as +02:00" }
}

extension Role: TextCodable {
    public static var expectation: String { "one of \(allCases.map(\.rawValue).joined(separator: ", "))" }

    public init?(_ text: String) { self.init(rawValue: text) }
    public var description: String { rawValue }

    public init(from decoder: any Decoder) throws { self = try Self.decodeText(from: decoder) }
    public func encode(to encoder: any Encoder) throws { try description.encode(to: encoder) }
}
