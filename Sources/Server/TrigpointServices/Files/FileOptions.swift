import Formats
import Geospatial
import TrigpointAPI
import TrigpointCommon

/// How to read an imported file, where the file itself does not say.
package struct FileOptions: Sendable {
    /// What a parameter begins with that says which column holds a value: `column.due=Deadline`.
    package static let columnPrefix = "column."
    /// The heading that stands for no column.
    package static let noColumn = "-"

    package private(set) var isDryRun = false
    package private(set) var table = TableReader.Options()
    /// Whether the encoding was chosen, and so overrides one that the file declares.
    private(set) var hasChosenEncoding = false
    package private(set) var crs: String?
    package private(set) var dateOrder: ParsedTime.Order?
    private(set) var nameProperty: String?
    /// The chosen heading for each value of a table.
    private(set) var headings: [String: String] = [:]

    package init() {}

    /// Reads the options from a query or a form.
    package init(_ values: [String: String]) throws(Problem) {
        try self.init(
            encoding: values.value(of: .encoding), sheet: values.value(of: .sheet), crs: values.value(of: .crs),
            dateOrder: values.value(of: .dateOrder))
        (isDryRun, nameProperty) = try (values.value(of: .dryRun) == true, values.value(of: .nameProperty))
        table.separator = values["separator"].flatMap(CSV.Separator.init)
        for (name, heading) in values where name.hasPrefix(Self.columnPrefix) && !heading.isEmpty {
            headings[String(name.dropFirst(Self.columnPrefix.count))] = heading
        }
    }

    package init(encoding: String?, sheet: String?, crs: String?, dateOrder: String?) throws(Problem) {
        if let encoding {
            guard let known = TextEncoding(encoding) else {
                throw .invalid("encoding", "must be one that iconv knows, such as windows-1252, not \(encoding.quoted)")
            }
            (table.encoding, hasChosenEncoding) = (known, true)
        }
        (table.sheet, self.crs) = (sheet, crs)
        self.dateOrder =
            switch dateOrder {
            case nil: nil
            case "dmy": .dayFirst
            case "mdy": .monthFirst
            default: throw .invalid("date_order", "must be dmy or mdy")
            }
    }

    /// Returns the parser for positions in the chosen coordinate system. This blocks the thread.
    package func positionParser() throws(Problem) -> PositionParser {
        guard let crs else { return PositionParser() }
        do { return PositionParser(system: try CoordinateSystem.named(crs)) } catch {
            throw .unreadableFile("\(crs.quoted) \(error).", needs: Parameter.crs.name)
        }
    }
}
