import TrigpointCore

/// A row of a table, with a shape: what GIS programs and spreadsheets take.
public struct FlatFeature: Sendable {
    public enum Shape: Sendable {
        case point(Coordinate)
        case lines([[PathPoint]])
        case polygons(Outline)
    }

    public var id: String
    /// The name. KML and GPX show it, with the note and the time.
    public var name: String
    public var note = ""
    public var time: Timestamp?
    /// The pictures' URLs, or their paths inside a KMZ.
    public var pictures: [String] = []
    public var shape: Shape?
    /// The row's cells. Nil is an empty cell.
    public var values: [(column: String, value: FieldValue?)]

    public init(id: String, name: String, shape: Shape?, values: [(column: String, value: FieldValue?)]) {
        (self.id, self.name, self.shape, self.values) = (id, name, shape, values)
    }
}
