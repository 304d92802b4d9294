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
