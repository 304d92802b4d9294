import Database
import Formats
import TrigpointAPI
import TrigpointServices
import TrigpointStore

struct PathLayer: Layer {
    private static let names = ["id", "name", "author", "task", "started_at", "ended_at", "length_m", "area_m2"]

    let geometryType = "MULTILINESTRING"
    let dateColumns: Set = ["started_at", "ended_at"]
    let store: Store
    let scope: ExportScope

    func columns() -> [String] { Self.names + [CSVWriter.shapeColumn] }

    func forEachPage<Page: Sendable>(
        as encode: @escaping @Sendable ([FlatFeature]) -> Page, visit emit: (Page) async throws -> Void
    ) async throws {
        let condition: SQL = scope.task.map { "task_key = \($0.key)" } ?? "TRUE"
        func write(_ summary: WalkedPath) async throws {
            try await emit(
                store.read { try encode([Self.feature($0.paths.find(summary.id, in: scope.access))]) })
        }
        try await store.forEach(in: { try $0.paths.list(where: condition, in: scope.access, $1).itemsAndCursor }, write)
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
