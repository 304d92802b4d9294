import Database
import Formats
import TrigpointAPI
import TrigpointCommon
import TrigpointServices
import TrigpointStore

struct ReportLayer: Layer {
    private static let (pageSize, maxExtraColumns) = (1000, 1000)

    let geometryType = "POINT"
    let store: Store
    let scope: ExportScope
    let table: ReportTable
    /// Returns a photo's path inside the export. If nil, photos are linked by their URL on the server.
    var picturePath: (@Sendable (Photo) -> String)?

    var dateColumns: Set<String> { Set(table.columns.filter { $0.kind == .date || $0.kind == .time }.map(\.name)) }

    func columns() async throws -> [String] {
        let known = table.columns.map(\.name)
        let keys = try await store.read { [access = scope.access] db in
            var keys = Set<String>()
            // Only managed reports can add columns, because every public field is already a known column.
            try db.forEachRow("SELECT fields FROM reports WHERE \(scope.condition) AND \(access.managedReports)") {
                row in
                for key in try row.fields().keys where keys.count <= Self.maxExtraColumns { keys.insert(key) }
            }
            return keys
        }
        return known + Set(keys.map(table.name(ofOtherKey:))).subtracting(known).sorted()
            + (keys.count > Self.maxExtraColumns ? [CSVWriter.otherFieldsColumn] : [])
    }

    /// Reads and encodes the two halves of each batch concurrently, while it fetches the keys of the next page.
    func forEachPage<Page: Sendable>(
        as encode: @escaping @Sendable ([FlatFeature]) -> Page, visit emit: (Page) async throws -> Void
    ) async throws {
        var page = try await batches(after: nil)
        while true {
            let present = page
            async let next = present.next == nil ? nil : batches(after: present.next)
            for keys in present.batches {
                async let first = encode(features(ofReports: Array(keys[..<(keys.count / 2)])))
                async let second = encode(features(ofReports: Array(keys[(keys.count / 2)...])))
                try await emit(first)
                try await emit(second)
            }
            guard let next = try await next else { return }
            page = next
        }
    }

    private func batches(after cursor: String?) async throws -> (batches: [[ReportKey]], next: String?) {
        try await store.read { db in
            let access = try db.projects.refreshed(scope.access)
            let (keys, next) = try db.reports.keys(
                where: "\(scope.condition) AND \(access.remainingReports)", in: access,
                PageRequest(limit: Self.pageSize, cursor: cursor))
            return (try db.reports.batches(of: keys, isBrief: true), next)
        }
    }

    private func features(ofReports keys: [ReportKey]) async throws -> [FlatFeature] {
        try await store.read { db in
            try db.reports.list(withKeys: keys, in: db.projects.refreshed(scope.access), isBrief: true).map { report in
                var feature = table.feature(report)
                if let picturePath { feature.pictures = report.photos.map(picturePath) }
                return feature
            }
        }
    }
}
