import Database
import Formats
import TrigpointAPI
import TrigpointCommon
import TrigpointServices
import TrigpointStore

/// A row for each task, answered or not, with its decision and its findings.
struct TaskLayer: Layer {
    private static let names = [
        "id", "reference", "name", "state", "assignee", "assignee_name", "assignee_reference", "parcel",
        "parcel_area_m2", "latitude", "longitude",
        "created_at", "due", "answered_at", "decided_at", "officer", "reason", "note", "photo_count", "walked_area_m2",
        "worst_finding",
    ]

    /// A task is about an area or a point.
    let geometryType = "GEOMETRY"
    let dateColumns: Set = ["created_at", "due", "answered_at", "decided_at"]
    let store: Store
    let scope: ExportScope
    let findings: Findings

    func columns() async throws -> [String] {
        try await Self.names + Finding.Check.all.map(Self.column) + valueColumns()
            + (AreaLayer(store: store, scope: scope).attributeColumns(named: Self.column(ofAttribute:)))
            + [CSVWriter.shapeColumn]
    }

    func forEachPage<Page: Sendable>(
        as encode: @escaping @Sendable ([FlatFeature]) -> Page, visit emit: (Page) async throws -> Void
    ) async throws {
        let access = scope.access
        func write(_ task: FieldTask) async throws {
            let (steps, walked) = try await store.read { db in
                try (
                    db.tasks.steps(of: db.tasks.find(task.id, in: access), in: access, PageRequest()).items,
                    db.paths.list(where: "paths.id IN \(list: task.paths)", in: access, PageRequest()).items
                )
            }
            let worst = try await findings.worstFindings(of: task, in: access)
            try await emit(encode([Self.feature(task, steps: steps, paths: walked, findings: worst)]))
        }
        try await store.forEach(
            in: {
                try $0.tasks.list(matching: TaskFilter(), in: access, $1, isBrief: false, at: store.clock())
                    .itemsAndCursor
            }, write)
    }

    private func valueColumns() async throws -> [String] {
        try await store.read { [access = scope.access] db in
            guard access.role != .contributor else { return [] }
            var names = Set<String>()
            try db.forEachRow("SELECT attributes FROM tasks WHERE \(access.visibleTasks) AND attributes <> '{}'") {
                row in
                if names.count < 500 { names.formUnion(try row.json("attributes", as: [String: String].self).keys) }
            }
            return names.sorted().map(Self.column(ofValue:))
        }
    }

    private static func column(ofValue name: String) -> String { "task." + name }

    private static func column(of check: Finding.Check) -> String { "finding_\(check)" }

    private static func column(ofAttribute name: String) -> String { "parcel." + name }

    /// - Parameter steps: Newest first.
    /// - Parameter paths: Newest first.
    /// - Parameter findings: Worst first.
    private static func feature(_ task: FieldTask, steps: [TaskStep], paths: [WalkedPath], findings: [Finding])
        -> FlatFeature
    {
        func text(_ value: (any CustomStringConvertible)?) -> FieldValue? { value.map { .text($0.description) } }
        func number(_ value: Double?) -> FieldValue? { value.map(FieldValue.number) }
        let answer = steps.first { $0.step.description == TaskState.Step.provide.rawValue }
        let decision = [.accepted, .declined, .returned, .withdrawn].contains(task.state) ? steps.first : nil
        let position = task.point?.position
        let own: [FieldValue?] = [
            text(task.id), text(task.reference), text(task.name), text(task.state), text(task.assignee.name),
            text(task.assignee.realName), text(task.assigneeReference),
            text(task.area?.name), number(task.area?.properties.areaM2), number(position?.latitude),
            number(position?.longitude), text(task.createdAt), text(task.due), text(answer?.at), text(decision?.at),
            text(decision?.actor?.name), text(decision?.text), text(task.note), number(Double(task.photoCount)),
            number(paths.compactMap(\.areaM2).first), text(findings.first?.outcome),
        ]
        let checks = Finding.Check.all.map { check in
            (column(of: check), text(findings.first { $0.check == check }.map { "\($0.outcome): \($0.summary)" }))
        }
        let attributes = (task.area?.properties.attributes ?? [:]).sorted { $0.key < $1.key }.map {
            (column(ofAttribute: $0.key), text($0.value))
        }
        let values = (task.attributes ?? [:]).sorted { $0.key < $1.key }.map {
            (column(ofValue: $0.key), text($0.value))
        }
        return FlatFeature(
            id: task.id.description, name: task.name,
            shape: task.area?.geometry.outline.map(FlatFeature.Shape.polygons) ?? position.map(FlatFeature.Shape.point),
            values: zip(names, own).map { ($0, $1) } + checks + values + attributes)
    }
}
