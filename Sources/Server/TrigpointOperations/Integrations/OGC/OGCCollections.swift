import Database
import Formats
import TrigpointAPI
import TrigpointCommon
import TrigpointServices
import TrigpointStore

/// Serves projects as OGC API collections, for GIS programs.
package struct OGCCollections: Sendable {
    let store: Store
    let reports: Reports

    package func description(of slug: String, as caller: Caller) async throws -> JSON {
        try await store.read { db in
            let access = try db.projects.find(slug, for: caller)
            let (project, boxes) = (access.project, try reports.extent(of: access, db))
            let edges: [Double] = [
                boxes.map(\.west).min() ?? -180, boxes.map(\.south).min() ?? -90, boxes.map(\.east).max() ?? 180,
                boxes.map(\.north).max() ?? 90,
            ]
            let first: Timestamp? = try db.value(
                "SELECT created_at FROM reports WHERE \(access.listedReports) ORDER BY created_at LIMIT 1")
            return [
                "id": .string(slug), "title": .string(project.name), "description": .string(project.description),
                "itemType": "feature", "crs": [OGC.crs],
                "extent": [
                    "spatial": ["bbox": [.array(edges.map(JSON.number))], "crs": OGC.crs],
                    "temporal": ["interval": [[JSON(first?.description), .null]]],
                ],
                "links": [
                    caller.link("self", to: OGC.collection.url(project)),
                    caller.link("items", to: OGC.items.url(project), OGC.geoJSON),
                    // Link relations should be case-insensitive, but GDAL 3.6 needs this spelling.
                    caller.link("describedBy", to: OGC.schema.url(project), OGC.schemaType),

                    caller.link("alternate", to: Pages.project.url(project), "text/html"),
                ],
            ]
        }
    }

    /// Returns the JSON Schema of a feature. Without it, GDAL treats a column that is empty on the first page as text.
    package func schema(of slug: String, as caller: Caller) async throws -> JSON {
        var properties: [String: JSON] = [:]
        // GDAL already makes a column from the feature's id, and would have it twice.
        for column in try await table(of: slug, as: caller).collectionColumns where column.name != "id" {
            properties[column.name] =
                switch column.kind {
                case .text: ["type": "string"]
                case .number: ["type": "number"]
                case .count: ["type": "integer"]
                case .flag: ["type": "boolean"]
                case .date: ["type": "string", "format": "date"]
                case .time: ["type": "string", "format": "date-time"]
                }
        }
        return [
            "$schema": "https://json-schema.org/draft/2020-12/schema", "type": "object",
            "description": "Any property can also be null.",
            "properties": [
                "id": ["type": "string"], "properties": ["type": "object", "properties": .object(properties)],
            ],
        ]
    }

    /// Returns a page of features. The total is included only when the map index can supply it.
    ///
    /// - Parameter addingExample: Whether to add a made-up feature that shows each column's type.
    package func page(
        of slug: String, matching filter: ReportFilter, _ page: PageRequest, addingExample: Bool, as caller: Caller
    ) async throws -> (features: [FlatFeature], next: String?, total: Int?) {
        async let tally =
            filter.isOnlyPlaceAndStatus ? reports.count(in: slug, matching: filter, as: caller) : nil
        let table = try await table(of: slug, as: caller)
        let found = try await reports.reports(in: slug, matching: filter, page, as: caller)
        let total: Int? = if case .exactly(let count) = try await tally { count } else { nil }
        let features = found.features.map(table.feature)
        return (features + (addingExample ? [table.example(beside: features)] : []), found.nextCursor, total)
    }

    package func feature(_ id: Report.ID, in slug: String, as caller: Caller) async throws -> FlatFeature {
        let report = try await reports.report(id, in: slug, as: caller)
        guard report.deletedAt == nil else { throw Problem.noSuchReport }
        return try await table(of: slug, as: caller).feature(report)
    }

    private func table(of slug: String, as caller: Caller) async throws -> ReportTable {
        try await store.read { try ReportTable(of: $0.projects.find(slug, for: caller), origin: caller.origin, $0) }
    }
}
