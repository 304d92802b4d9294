import TrigpointAPI
import TrigpointCommon

package struct ExportRequest: Sendable {
    let format: ExportFormat
    let layer: ExportLayer
    let choice: ExportChoice
    /// For a ZIP of originals.
    package var folderField: String?
    package var usesSemicolons = false
    /// For a PDF.
    package var includesPrivate = false

    package init(format: ExportFormat, layer: ExportLayer, choice: ExportChoice) throws(Problem) {
        (self.format, self.layer, self.choice) = (format, layer, choice)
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
