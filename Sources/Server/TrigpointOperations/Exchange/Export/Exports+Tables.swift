import Formats
import TrigpointAPI
import TrigpointCommon
import TrigpointCore
import TrigpointServices
import TrigpointStore

/// How a plain table is to be written.
package struct TableFormat: Sendable {
    fileprivate let format: ExportFormat
    fileprivate let usesSemicolons: Bool

    package init(_ format: ExportFormat?, usesSemicolons: Bool) throws(Problem) {
        guard let format, format == .csv || format == .xlsx else { throw .invalid("format", "must be csv or xlsx") }
        (self.format, self.usesSemicolons) = (format, usesSemicolons)
    }
}

extension Exports {
    package func file(of months: [WardMonth], _ format: TableFormat, in slug: String, as caller: Caller) async throws
        -> Download
    {
        let access = try await store.read { try $0.projects.find(slug, for: caller, needing: .viewer) }
        let table = PlainTable(names: ["month", "ward", "reported", "cleaned"]) { visit in
            try await visit(
                months.map {
                    [
                        .text($0.month), $0.ward.map(FieldValue.text), .number(Double($0.reported)),
                        .number(Double($0.cleaned)),
                    ]
                })
        }
        return try await file(of: table, named: "wards", format, in: access.project)
    }

    package func contestTable(_ name: String?, _ format: TableFormat, in slug: String, as caller: Caller) async throws
        -> Download
    {
        let access = try await store.read { try $0.projects.find(slug, for: caller, needing: .owner) }
        guard let kind = name.flatMap(ContestTable.init) else {
            throw Problem.invalid("table", "must be entries, votes or scores")
        }
        return try await file(of: kind.table(of: access, in: store), named: kind.rawValue, format, in: access.project)
    }

    private func file(of table: PlainTable, named name: String, _ format: TableFormat, in project: ProjectRecord)
        async throws
        -> Download
    {
        let body =
            try await format.format == .csv
            ? text(of: table, CSVWriter(columns: table.names, usesSemicolons: format.usesSemicolons))
            : workbook(of: table, named: name, in: project)
        let (mediaType, suffix, _) = format.format.file
        return Download(body, mediaType: mediaType, name: "\(project.name) \(name)", extension: suffix)
    }
}

/// Rows with no shapes.
struct PlainTable: Layer {
    let geometryType = "NONE"
    let names: [String]
    /// Passes the rows to its argument, a few at a time.
    let read: @Sendable (([[FieldValue?]]) async throws -> Void) async throws -> Void

    var dateColumns: Set<String> { Set(names.filter { $0.hasSuffix("_at") }) }

    func columns() -> [String] { names }

    func forEachPage<Page: Sendable>(
        as encode: @escaping @Sendable ([FlatFeature]) -> Page, visit: (Page) async throws -> Void
    )
        async throws
    {
        try await read { rows in
            try await visit(
                encode(rows.map { FlatFeature(id: "", name: "", shape: nil, values: Array(zip(names, $0))) }))
        }
    }
}
