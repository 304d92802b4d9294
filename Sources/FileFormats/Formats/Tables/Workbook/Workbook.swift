import Foundation

/// The structure of an `.xlsx` workbook (ECMA-376): its sheets, and how its numbers are formatted.
struct Workbook {
    struct Sheet {
        let name: String
        let part: String
        let isHidden: Bool
    }

    /// The limit for the parts that are held in memory.
    private static let maxPartBytes = 20_000_000

    let path: String
    private(set) var sheets: [Sheet] = []
    private(set) var sharedStringsPart: String?
    /// The number format of each cell style.
    private(set) var formats: [NumberFormat] = []
    /// Whether days count from 1904, as in old workbooks from a Mac.
    private(set) var countsFrom1904 = false

    /// Reads the structure. This blocks the thread.
    init(path: String) throws {
        self.path = path
        let main = try relationships(of: "").first { $0.type == "officeDocument" }?.part
        guard let main, main.hasSuffix(".xml"), let part = try open(main) else {
            throw FormatError("The file is a ZIP, but not an .xlsx workbook. Save the table as .xlsx or as CSV.")
        }
        let related = try relationships(of: main)
        let worksheets = Dictionary(related.filter { $0.type == "worksheet" }.map { ($0.id, $0.part) }) { $1 }
        try part.forEachEvent { event in
            guard case .start(let name, let attributes) = event else { return }
            if name == "workbookPr" {
                countsFrom1904 = countsFrom1904 || ["1", "true"].contains(attributes["date1904"])
            }
            guard name == "sheet", let part = attributes["id"].flatMap({ worksheets[$0] }) else { return }
            sheets.append(
                Sheet(
                    name: attributes["name"]?.withoutStrayControls ?? "", part: part,
                    isHidden: attributes["state"] ?? "visible" != "visible")
            )
        }
        sharedStringsPart = related.first { $0.type == "sharedStrings" }?.part
        if let styles = try related.first(where: { $0.type == "styles" }).flatMap({ try open($0.part) }) {
            formats = try Self.formats(in: styles)
        }
    }

    /// Returns the sheet with this name or, for nil, the first that is not hidden.
    func sheet(named name: String?) throws -> Sheet {
        let found = sheets.first { sheet in name.map { $0.lowercased() == sheet.name.lowercased() } ?? !sheet.isHidden }
        guard let found else {
            let names = sheets.prefix(20).map { "“\($0.name.prefix(31))”" }.joined(separator: ", ")
            throw sheets.isEmpty
                ? FormatError("The file has no worksheet. Save the table as .xlsx or as CSV.")
                : FormatError("The workbook has no such sheet. It has \(names).", needs: .sheet)
        }
        return found
    }

    private func open(_ part: String) throws -> WorkbookPart? {
        try WorkbookPart(part, in: path, maxBytes: Self.maxPartBytes)
    }

    /// Returns the parts that a part refers to. The empty name stands for the workbook as a whole.
    private func relationships(of part: String) throws -> [(id: String, type: String, part: String)] {
        let folder = part.lastIndex(of: "/").map { String(part[...$0]) } ?? ""
        var found: [(id: String, type: String, part: String)] = []
        try open("\(folder)_rels/\(part.dropFirst(folder.count)).rels")?.forEachEvent { event in
            guard case .start("Relationship", let attributes) = event, let target = attributes["Target"] else { return }
            let type = attributes["Type"]?.split(separator: "/").last ?? ""
            found.append(
                (
                    attributes["Id"] ?? "", String(type),
                    target.hasPrefix("/") ? String(target.dropFirst()) : folder + target
                ))
        }
        return found
    }

    private static func formats(in styles: WorkbookPart) throws -> [NumberFormat] {
        var (custom, formats, section) = ([String: NumberFormat](), [NumberFormat](), "")
        try styles.forEachEvent { event in
            switch event {
            case .start(let name, _) where name == "numFmts" || name == "cellXfs": section = name
            case .end(section, _): section = ""
            case .start("numFmt", let attributes) where section == "numFmts":
                custom[attributes["numFmtId"] ?? ""] = NumberFormat(code: attributes["formatCode"] ?? "")
            case .start("xf", let attributes) where section == "cellXfs":
                let id = attributes["numFmtId"] ?? "0"
                formats.append(custom[id] ?? NumberFormat(builtIn: Int(id) ?? 0))
            default: break
            }
        }
        return formats
    }
}
