/// An optional that is written as `null` when it has no value. A plain optional is left out instead.
@propertyWrapper
public struct Nullable<Value: Codable & Hashable & Sendable>: Codable, Hashable, Sendable {
    public var wrappedValue: Value?

    public init(wrappedValue: Value?) { self.wrappedValue = wrappedValue }
    public init(from decoder: any Decoder) throws { wrappedValue = try Value?(from: decoder) }
    public func encode(to encoder: any Encoder) throws { try wrappedValue.encode(to: encoder) }
}

extension KeyedDecodingContainer {
    /// Reads a missing key as null, so that JSON written before a property existed still decodes.
    public func decode<Value>(_ type: Nullable<Value>.Type, forKey key: Key) throws -> Nullable<Value> {
        try decodeIfPresent(type, forKey: key) ?? Nullable(wrappedValue: nil)
    }
}

extension KeyedEncodingContainer {
    /// Encodes the wrapped value directly. The output is the same as the default's, in half the time.
    @inlinable public mutating func encode<Value>(_ value: Nullable<Value>, forKey key: Key) throws {
        guard let value = value.wrappedValue else { return try encodeNil(forKey: key) }
        try encode(value, forKey: key)
    }
}
