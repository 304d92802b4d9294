/// What an edit does to one value. In JSON, a key that is left out keeps the value, and `null` clears an optional one.
///
/// An optional cannot express this: if the value is optional too, Swift silently turns "keep" into "set to nil".
public enum Change<Value> {
    case keep
    case set(Value)
}

extension Change: Sendable where Value: Sendable {}
extension Change: Equatable where Value: Equatable {}
extension Change: Hashable where Value: Hashable {}

extension Change: Codable where Value: Codable {
    public init(from decoder: any Decoder) throws { self = .set(try Value(from: decoder)) }

    public func encode(to encoder: any Encoder) throws {
        if case .set(let value) = self { try value.encode(to: encoder) }
    }
}

extension Optional {
    /// The change that sets this value, or `.keep` if it is nil.
    package var change: Change<Wrapped> { map(Change.set) ?? .keep }
}

extension KeyedDecodingContainer {
    public func decode<Value: Codable>(_ type: Change<Value>.Type, forKey key: Key) throws -> Change<Value> {
        contains(key) ? .set(try decode(Value.self, forKey: key)) : .keep
    }
}

extension KeyedEncodingContainer {
    public mutating func encode<Value: Codable>(_ change: Change<Value>, forKey key: Key) throws {
        if case .set(let value) = change { try encode(value, forKey: key) }
    }
}
