import Formats
import TrigpointAPI
import TrigpointServices
import TrigpointStore

struct AreaLayer: Layer {
    private static let names = ["id", "name", "area_m2"]

    let geometryType = "MULTIPOLYGON"
    let dateColumns: Set<String> = []
    let store: Store
    let scope: ExportScope

    func columns() async throws -> [String] {
        Self.names + (try await attributeColumns(named: Self.name)) + [CSVWriter.shapeColumn]
    }

    func attributeColumns(named name: (String) -> String) async throws -> [String] {
        var attributes = Set<String>()
        try await forEachArea {
            if attributes.count < 1000 { attributes.formUnion($0.properties.attributes.keys.map(name)) }
        }
        return attributes.sorted() + (attributes.count < 1000 ? [] : [CSVWriter.otherFieldsColumn])
    }

    func forEachPage<Page: Sendable>(
        as encode: @escaping @Sendable ([FlatFeature]) -> Page, visit emit: (Page) async throws -> Void
    ) async throws {
        try await forEachArea { area in
            let own: [FieldValue?] = [.text(area.id.description), .text(area.name), .number(area.properties.areaM2)]
            let attributes = area.properties.attributes.sorted { $0.key < $1.key }.map {
                (Self.name(of: $0), FieldValue?.some(.text($1)))
            }
            let feature = FlatFeature(
                id: area.id.description, name: area.name, shape: area.geometry.outline.map(FlatFeature.Shape.polygons),
                values: zip(Self.names, own).map { ($0, $1) } + attributes)
            try await emit(encode([feature]))
        }
    }

    private static func name(of attribute: String) -> String {
        names.contains(attribute.ignoringCaseAndSpacing) ? "field_" + attribute : ReportTable.name(ofField: attribute)
    }

    private func forEachArea(_ visit: (Area) async throws -> Void) async throws {
        try await store.forEach(
            in: { [filter = scope.choice.filter] db, page in
                let found = try db.areas.list(touching: filter.bbox, search: filter.search, in: scope.access, page)
                return (found.features, found.nextCursor)
            }, visit)
    }
}
