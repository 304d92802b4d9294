import TrigpointCore

/// A row of a table, with a shape: what GIS programs and spreadsheets take.
public struct FlatFeature: Sendable {
    public enum Shape: Sendable {
        case point(Coordinate)
        case lines([[PathPoint]])
        case land(Outline)
    }

    public var id: String
    /// This, the note and the time are what KML and GPX show.
    public var name: String
    public var note = ""
    public var time: Timestamp?
    /// Addresses, or paths inside a KMZ.
    public var pictures: [String] = []
    public var shape: Shape?
    /// Nil for an empty cell.
    public var values: [(column: String, value: FieldValue?)]

    public init(id: String, name: String, shape: Shape?, values: [(column: String, value: FieldValue?)]) {
        (self.id, self.name, self.shape, self.values) = (id, name, shape, values)
    }
}

/// Writes features one by one, so that a file of any size needs no memory.
public protocol FeatureWriter: Sendable {
    var opening: String { get }
    /// Between two features.
    var separator: String { get }
    var closing: String { get }
    func write(_ feature: FlatFeature, to text: inout String)
}

extension FeatureWriter {
    public var separator: String { "" }

    public func bytes(of features: some Sequence<FlatFeature>) -> [UInt8] {
        var text = ""
        for feature in features {
            if !text.isEmpty { text += separator }
            write(feature, to: &text)
        }
        return Array(text.utf8)
    }
}

extension Double {
    /// The shortest text that reads back the same, but never with an exponent, which GPX does not allow.
    var plainDegrees: String { self != 0 && abs(self) < 1e-4 ? fixed(9) : description }
}
