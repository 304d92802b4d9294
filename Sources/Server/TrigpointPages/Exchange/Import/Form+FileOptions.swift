import Formats
import HTML
import TrigpointAPI
import TrigpointCommon

// The controls for how a file is read, which the check pages share.
extension Form {
    /// Renders the list of encodings or, for a workbook, that of its sheets.
    @HTMLBuilder func encodingOrSheet(sheets: [String]) -> HTML {
        let chosen = self[Parameter.encoding.name]
        let others = chosen.isEmpty || TextEncoding.common.contains { $0.name == chosen } ? [] : [(chosen, chosen)]
        if sheets.isEmpty {
            select(
                Parameter.encoding.name, "Encoding",
                options: [("", "UTF-8")] + TextEncoding.common.map { ($0.name, "\($0.name): \($0.use)") } + others)
        } else {
            select(Parameter.sheet.name, "Sheet", options: [("", "The first")] + sheets.map { ($0, $0) })
        }
    }

    var coordinateSystem: HTML {
        input(Parameter.crs.name, "Coordinate system", help: "Such as EPSG:27700. If empty, the file’s own or WGS 84.")
    }

    var dateOrder: HTML {
        select(
            Parameter.dateOrder.name, "A date such as 03/04/2026 is",
            options: [("", "As other dates show"), ("dmy", "3 April: day first"), ("mdy", "4 March: month first")])
    }
}

/// Renders how many items an import adds, changes and leaves.
func importCounts(added: Int, changed: Int, left: Int, isDryRun: Bool, more: [(label: String, count: Int)] = []) -> HTML
{
    let counts = [
        (isDryRun ? "To add" : "Added", added), (isDryRun ? "To change" : "Changed", changed),
        ("Left as they are", left),
    ]
    return Tag.dl("import-counts") {
        for (label, count) in counts + more.filter({ $0.count > 0 }) {
            Tag.div {
                Tag.dt { label }
                Tag.dd { count.grouped }
            }
        }
    }
}
