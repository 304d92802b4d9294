import Formats
import TrigpointAPI

extension ReportTable {
    /// The columns as a collection offers them. QGIS and GDAL send a filter on any date column as `datetime`, so only
    /// the column that `datetime` filters is one. The others are text.
    var collectionColumns: [Column] {
        columns.map { column in
            let isOtherDate = [.date, .time].contains(column.kind) && column.name != "created_at"
            return isOtherDate ? Column(name: column.name, kind: .text) : column
        }
    }

    /// Returns a made-up point with a value in every column, from which a program guesses the right types.
    ///
    /// - Parameter features: The real features beside it, which may have values that are in no form.
    func example(beside features: [FlatFeature]) -> FlatFeature {
        var values = collectionColumns.map { (column: $0.name, value: Optional($0.kind.example)) }
        var named = Set(values.map(\.column))
        for case (let column, let value?) in features.flatMap(\.values) where named.insert(column).inserted {
            let kind: Column.Kind =
                switch value {
                case .number: .number
                case .flag: .flag
                case .text, .list: .text
                }
            values.append((column, kind.example))
        }
        let point = Coordinate(latitude: 0, longitude: 0).map(FlatFeature.Shape.point)
        return FlatFeature(id: "example", name: "example", shape: point, values: values)
    }
}

extension ReportTable.Column.Kind {
    fileprivate var example: FieldValue {
        switch self {
        case .text: .text("example")
        case .number: .number(0.5)
        case .count: .number(1)
        case .flag: .flag(true)
        case .date: .text("2000-01-01")
        case .time: .text("2000-01-01T00:00:00.000Z")
        }
    }
}
