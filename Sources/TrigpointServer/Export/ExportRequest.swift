import TrigpointAPI

struct ExportRequest: Sendable {
    let format: ExportFormat
    let layer: ExportLayer
    let choice: ExportChoice
    /// For a ZIP of originals.
    let folderField: String?
    let isContinental: Bool
    /// For a PDF.
    let includesPrivate: Bool

    init(_ call: Call) throws(Problem) {
        guard let format = try call.query(.exportFormat) else {
            throw .invalid("format", "must be \(ExportFormat.expectation)")
        }
        (self.format, layer) = (format, try call.query(.layer) ?? .reports)
        choice = try ExportChoice(filter: call.filter, reports: call.query(.reports), photo: call.query(.photo))
        (folderField, isContinental) = try (call.query(.folderField), call.query(.semicolons) == true)
        includesPrivate = try call.query(.includesPrivate) == true
        guard layer == .reports || format.holdsShapes else {
            throw .invalid("layer", "must be reports for the format \(format)")
        }
        guard format != .archive || choice == ExportChoice() else {
            throw .invalid("format", "archive holds the whole project, and takes no filter")
        }
    }

    /// Nil where whoever sees the project may: such a file holds no more than its lists do.
    var neededRole: Role? {
        switch format {
        case .archive: .owner
        case .evidence: .reviewer
        case .geojson, .csv, .kml, .gpx: layer == .paths ? .viewer : nil
        default: .viewer
        }
    }
}
