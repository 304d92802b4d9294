import Database
import Formats
import TrigpointAPI

/// One kind of thing that can be exported as rows.
protocol Layer: Sendable {
    /// As GDAL names it.
    var geometryType: String { get }
    /// Of all rows, which CSV must know beforehand.
    func columns() async throws -> [String]
    /// Hands on the text of some rows at a time.
    func write(with writer: any FeatureWriter, _ take: ([UInt8]) async throws -> Void) async throws
}

extension Layer {
    func writeFile(with writer: any FeatureWriter, to sink: ([UInt8]) async throws -> Void) async throws {
        try await sink(Array(writer.opening.utf8))
        var isFirst = true
        try await write(with: writer) { rows in
            guard !rows.isEmpty else { return }
            try await sink(isFirst ? rows : Array(writer.separator.utf8) + rows)
            isFirst = false
        }
        try await sink(Array(writer.closing.utf8))
    }
}

struct ReportLayer: Layer {
    private static let (pageSize, maxExtraColumns) = (1000, 1000)

    let geometryType = "POINT"
    let store: Store
    let scope: ExportScope
    let table: ReportTable
    /// Where a photo is, if not on the server.
    var picturePath: (@Sendable (Photo) -> String)?

    func columns() async throws -> [String] {
        let known = table.columns.map(\.name)
        let keys = try await store.read { [access = scope.access] db in
            var keys = Set<String>()
            try db.forEachRow(
                "SELECT fields, COALESCE(\(access.managedReports), FALSE) FROM reports WHERE \(scope.condition)"
            ) { row in
                let (fields, seesPrivate): ([String: FieldValue], Bool) = try (row.nextFields(), row.next())
                for key in fields.keys
                where keys.count <= Self.maxExtraColumns && (seesPrivate || !access.privateFields.contains(key)) {
                    keys.insert(key)
                }
            }
            return keys
        }
        return known + Set(keys.map(ReportTable.name)).subtracting(known).sorted()
            + (keys.count > Self.maxExtraColumns ? [CSVWriter.leftOverColumn] : [])
    }

    /// The halves of a page are read and written side by side, while the keys of the next are found.
    func write(with writer: any FeatureWriter, _ take: ([UInt8]) async throws -> Void) async throws {
        var page = try await keys(after: nil)
        while true {
            let (present, middle) = (page, page.keys.count / 2)
            async let first = text(ofReports: Array(present.keys[..<middle]), writer)
            async let second = text(ofReports: Array(present.keys[middle...]), writer)
            async let next = present.next == nil ? nil : keys(after: present.next)
            try await take(first)
            try await take(second)
            guard let next = try await next else { return }
            page = next
        }
    }

    private func keys(after cursor: String?) async throws -> (keys: [Int64], next: String?) {
        try await store.read {
            try $0.reportKeys(
                where: scope.condition, in: scope.access, PageRequest(limit: Self.pageSize, cursor: cursor))
        }
    }

    private func text(ofReports keys: [Int64], _ writer: any FeatureWriter) async throws -> [UInt8] {
        try await store.read { db in
            writer.bytes(
                of: try db.reports(withKeys: keys, in: scope.access, isBrief: true).lazy.map { report in
                    var feature = table.feature(report)
                    if let picturePath { feature.pictures = report.photos.map(picturePath) }
                    return feature
                })
        }
    }
}

struct PathLayer: Layer {
    private static let names = ["id", "name", "author", "task", "started_at", "ended_at", "length_m", "area_m2"]

    let geometryType = "MULTILINESTRING"
    let store: Store
    let scope: ExportScope

    func columns() -> [String] { Self.names + [CSVWriter.shapeColumn] }

    func write(with writer: any FeatureWriter, _ take: ([UInt8]) async throws -> Void) async throws {
        let condition: SQL = scope.task.map { "task_key = \($0.key)" } ?? "TRUE"
        func write(_ summary: WalkedPath) async throws {
            try await take(store.read { try writer.bytes(of: [Self.feature($0.path(summary.id, in: scope.access))]) })
        }
        try await store.forEach(in: { try $0.paths(where: condition, in: scope.access, $1).parts }, write)
    }

    private static func feature(_ path: WalkedPath) -> FlatFeature {
        let texts = [
            path.id.description, path.name, path.author.name, path.task?.name, path.startedAt.description,
            path.endedAt.description,
        ]
        let values =
            texts.map { $0.map(FieldValue.text) } + [path.lengthM, path.areaM2].map { $0.map(FieldValue.number) }
        var feature = FlatFeature(
            id: path.id.description, name: path.headline,
            shape: .lines((path.points ?? []).compactMap(\.point).segments),
            values: zip(names, values).map { ($0, $1) })
        feature.time = path.startedAt
        return feature
    }
}

struct AreaLayer: Layer {
    private static let names = ["id", "name", "area_m2"]

    let geometryType = "MULTIPOLYGON"
    let store: Store
    let scope: ExportScope

    func columns() async throws -> [String] {
        var attributes = Set<String>()
        try await forEachArea {
            if attributes.count < 1000 { attributes.formUnion($0.properties.attributes.keys.map(Self.name)) }
        }
        return Self.names + attributes.sorted() + (attributes.count < 1000 ? [] : [CSVWriter.leftOverColumn]) + [
            CSVWriter.shapeColumn
        ]
    }

    func write(with writer: any FeatureWriter, _ take: ([UInt8]) async throws -> Void) async throws {
        try await forEachArea { area in
            let own: [FieldValue?] = [.text(area.id.description), .text(area.name), .number(area.properties.areaM2)]
            let attributes = area.properties.attributes.sorted { $0.key < $1.key }.map {
                (Self.name(of: $0), FieldValue?.some(.text($1)))
            }
            let feature = FlatFeature(
                id: area.id.description, name: area.name, shape: area.geometry.outline.map(FlatFeature.Shape.land),
                values: zip(Self.names, own).map { ($0, $1) } + attributes)
            try await take(writer.bytes(of: [feature]))
        }
    }

    private static func name(of attribute: String) -> String {
        names.contains(attribute.spellingKey) ? "field_" + attribute : ReportTable.name(ofField: attribute)
    }

    private func forEachArea(_ visit: (Area) async throws -> Void) async throws {
        try await store.forEach(
            in: { [filter = scope.choice.filter] db, page in
                let found = try db.areas(touching: filter.bbox, search: filter.search, in: scope.access, page)
                return (found.features, found.nextCursor)
            }, visit)
    }
}
