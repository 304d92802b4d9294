import TrigpointAPI
import TrigpointCommon
import TrigpointServices

package struct ExportRequest: Sendable {
    let format: ExportFormat
    let layer: ExportLayer
    let choice: ExportChoice
    /// The field whose values name the folders in a ZIP of originals.
    package var folderField: String?
    package var usesSemicolons = false
    /// Whether a PDF includes private fields and reviewers' comments.
    package var includesPrivate = false
    /// What a ZIP's copies carry. Nil for the originals.
    package var copyStyle: CopyStyle?
    package var progress: ProgressOptions?

    package init(format: ExportFormat, layer: ExportLayer, choice: ExportChoice) throws(Problem) {
        (self.format, self.layer, self.choice) = (format, layer, choice)
        guard layer == .reports || format.isGeospatial else {
            throw .invalid("layer", "must be reports for the format \(format)")
        }
        guard layer != .tasks || choice == ExportChoice() else {
            throw .invalid("layer", "tasks holds every task, and takes no filter")
        }
        guard layer != .tasks || format != .shp else {
            throw .invalid("format", "must not be shp for tasks: a Shapefile cannot hold both areas and points")
        }
        guard format != .archive || choice == ExportChoice() else {
            throw .invalid("format", "archive holds the whole project, and takes no filter")
        }
    }

    /// The role that the export requires. Nil if the file holds only what anyone who sees the project can list.
    var neededRole: Role? {
        switch format {
        case _ where layer == .tasks: .reviewer
        case .archive: .owner
        case .evidence: .reviewer
        case .geojson, .csv, .kml, .gpx: layer == .paths ? .viewer : nil
        default: .viewer
        }
    }
}
