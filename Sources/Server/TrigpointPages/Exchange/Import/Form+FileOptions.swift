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
                Parameter.encoding.name, localized("Encoding"),
                options: [("", "UTF-8")] + TextEncoding.common.map { ($0.name, "\($0.name): \($0.use.translatedWord)") }
                    + others)
        } else {
            select(
                Parameter.sheet.name, localized("Sheet"),
                options: [("", localized("The first"))] + sheets.map { ($0, $0) })
        }
    }

    var coordinateSystem: HTML {
        input(
            Parameter.crs.name, localized("Coordinate system"),
            help: localized("Such as EPSG:27700. If empty, the file’s own or WGS 84."))
    }

    var dateOrder: HTML {
        select(
            Parameter.dateOrder.name, localized("A date such as 03/04/2026 is"),
            options: [
                ("", localized("As other dates show")), ("dmy", localized("3 April: day first")),
                ("mdy", localized("4 March: month first")),
            ])
    }
}

/// Renders how many items an import adds, changes and leaves.
func importCounts(added: Int, changed: Int, left: Int, isDryRun: Bool, more: [(label: String, count: Int)] = []) -> HTML
{
    let counts = [
        (isDryRun ? localized("To add") : localized("Added"), added),
        (isDryRun ? localized("To change") : localized("Changed"), changed),
        (localized("Left as they are"), left),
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
