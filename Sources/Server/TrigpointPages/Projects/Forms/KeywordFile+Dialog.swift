import Formats
import HTML
import TrigpointCommon

extension KeywordFile {
    private static let regionID = "keyword-file"

    static func dialog(postingTo url: String) -> HTML {
        Tag.dialog("panel keyword-dialog", .aria("label", localized("Choices from a file"))) {
            Tag.input(.type("file"), .hidden())
            Tag.form("form", .method("dialog")) {
                Tag.header {
                    Tag.h2 { localized("Choices from a file") }
                    Tag.button("button") { localized("Cancel") }
                }
                Tag.div(.id(regionID), .data("live", url))
            }
        }
    }

    func region(postingTo url: String) -> HTML {
        Tag.div("form", .id(Self.regionID), .data("live", url)) {
            controls
            if !firstRows.isEmpty { table }
            Tag.div(.id("keywords-read"), .role("status")) {
                if let fault { Tag.p("alert") { fault } } else { findings }
            }
            Tag.div("actions", .id("keyword-actions"), .hidden(fault != nil)) {
                Tag.button("button primary", .value("replace")) { localized("Use as the list") }
                Tag.button("button", .value("append")) { localized("Add to the list") }
            }
            Tag.pre(.hidden()) { fault == nil ? keywords.joined(separator: "\n") : "" }
        }
    }

    private var columns: Range<Int> { 0..<max(widths?.upperBound ?? 1, firstRows.map(\.cells.count).max() ?? 1) }

    private var controls: HTML {
        let shown = [
            "column": String(column), "heading_rows": String(headingRows),
            "separator": separator?.rawValue ?? options["separator"],
        ]
        let form = Form(values: options.values.merging(shown) { $1 })
        // The selected column stays in the menu even if a change of separator has removed it.
        let offered = Array(columns) + (columns.contains(column) ? [] : [column])
        return Tag.div("field-row") {
            form.select("column", localized("Column"), options: offered.map { (String($0), String($0 &+ 1)) })
            form.select(
                "heading_rows", localized("Heading rows"),
                options: (0...Self.maxHeadingRows).map { (String($0), $0 == 0 ? localized("None") : String($0)) })
            if sheets.isEmpty {
                form.select(
                    "separator", localized("Separator"),
                    options: (separator == nil ? [("", localized("As the file shows"))] : [])
                        + CSV.Separator.allCases.map { ($0.rawValue, $0.label) })
            }
            form.encodingOrSheet(sheets: sheets)
        }
    }

    private var table: HTML {
        Tag.div("first-rows") {
            Tag.table(.aria("label", localized("The first rows"))) {
                Tag.thead { Tag.tr { for index in columns { Tag.th { localized("Column \(index + 1)") } } } }
                Tag.tbody {
                    for (place, row) in firstRows.enumerated() {
                        Tag.tr {
                            for (index, cell) in row.cells.enumerated() {
                                Tag.td(.classes(index == column && place >= headingRows ? "taken" : nil)) {
                                    String(cell.prefix(60))
                                }
                            }
                        }
                    }
                }
            }
        }
    }

    @HTMLBuilder private var findings: HTML {
        Tag.p {
            Tag.strong { keywords.count.counting("choice") }
            ": \(keywords.prefix(5).joined(separator: " · "))\(keywords.count > 5 ? " …" : "")"
        }
        Tag.small {
            let repeated = repeats.counting("repeat")
            if repeats > 0 { " " + localized("\(repeated) left out.") }
            if headingRows == 0 { " " + localized("If the first is a heading, set the heading rows.") }
        }
        if let widths, widths.count > 1, sheets.isEmpty {
            Tag.p("callout") {
                localized(
                    "Rows have from \(widths.lowerBound) to \(widths.upperBound) cells. If each line is one choice, set the separator to None."
                )
            }
        }
    }
}

extension CSV.Separator {
    fileprivate var label: String {
        switch self {
        case .tab: localized("Tab")
        case .semicolon: localized("Semicolon")
        case .comma: localized("Comma")
        case .absent: localized("None")
        }
    }
}
