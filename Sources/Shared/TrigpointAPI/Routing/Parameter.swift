/// A value that can appear in a URL's path or query.
public protocol ParameterValue: LosslessStringConvertible, Sendable {
    /// What valid text looks like, worded to follow "must be".
    static var expectation: String { get }
}

/// A named, typed part of a route's path or query.
public struct Parameter<Value: ParameterValue>: AnyParameter {
    public let name: String
    public let summary: String

    public init(_ name: String, _ summary: String) {
        self.name = name
        self.summary = summary
    }

    public var valueType: any ParameterValue.Type { Value.self }
}

public protocol AnyParameter: Sendable {
    var name: String { get }
    var summary: String { get }
    var valueType: any ParameterValue.Type { get }
}

/// A parameter with its value. A nil value leaves the parameter out.
public struct Argument: Sendable {
    public let name: String
    public let text: String?

    public init<Value>(_ parameter: Parameter<Value>, _ value: Value?) {
        name = parameter.name
        text = value?.description
    }
}

extension String: ParameterValue {
    public static var expectation: String { "text" }
}

extension Int: ParameterValue {
    public static var expectation: String { "a whole number" }
}

extension Double: ParameterValue {
    public static var expectation: String { "a number" }
}

extension Bool: ParameterValue {
    public static var expectation: String { "true or false" }
}

extension BoundingBox: TextCodable {
    public static var expectation: String { "west,south,east,north in degrees, with south below north" }

    public init?(_ text: String) {
        let parts = text.split(separator: ",", omittingEmptySubsequences: false)
        let edges = parts.compactMap { Double($0.drop { $0 == " " }) }
        guard parts.count == 4, edges.count == 4 else { return nil }
        self.init(west: edges[0], south: edges[1], east: edges[2], north: edges[3])
    }

    public var description: String { "\(west),\(south),\(east),\(north)" }
}
