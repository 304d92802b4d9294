import Cryptography
import Database
import Evidence
import Formats
import Foundation
import Imaging
import TrigpointAPI
import TrigpointCommon
import TrigpointServices
import TrigpointStore

/// Writes the files of an evidence bundle. They use the API's JSON, so the API's documentation covers them too.
struct EvidenceContent {
    private struct Description: Encodable {
        let format = BundleLayout.format
        let version = BundleLayout.version
        let project: WebhookMessage.Origin
        /// The export's filters. Empty for the whole project.
        let choice: [String: String]
        let exporter: Person?
        let time: Timestamp
    }

    private struct TaskFile: Encodable {
        let task: FieldTask
        let steps: [TaskStep]
    }

    let scope: ExportScope
    let store: Store
    let writer: BundleWriter

    private var access: ProjectAccess { scope.access }

    func write(at now: Timestamp) async throws {
        let (project, choice) = (scope.project, scope.choice)
        let arguments = choice.filter.arguments + [Argument(.reports, choice.reports), Argument(.photo, choice.photo)]
        try await add(
            BundleLayout.description,
            Description(
                project: .init(id: project.id, slug: project.slug, name: project.name),
                choice: arguments.reduce(into: [:]) { $0[$1.name] = $1.text }, exporter: access.user?.person, time: now)
        )
        try await writer.add("README.txt", Array(BundleLayout.instructions.utf8))
        try await store.forEachReport(in: scope, add)
        try await addTasks()
        try await addPaths()
        try await addLines("devices.jsonl") { [scope] db, page in
            try db.devices.list(signing: scope, page).itemsAndCursor
        }
        try await addLines("history.jsonl") { [scope] db, page in
            try db.events.list(where: scope.events, in: scope.access, page).itemsAndCursor
        }
    }

    private func add(_ report: Report) async throws {
        try await add("reports/\(report.id).json", report)
        if let note = report.voiceNote, let hash = SHA256Digest(note.sha256) {
            let name = "reports/\(report.id).\(note.mediaType == "audio/mp4" ? "m4a" : "webm")"
            try await writer.add(name, copying: store.files.open(.original(hash)), knownHash: hash)
        }
        for photo in scope.photos(of: report) { try await add(photo) }
    }

    private func add(_ photo: Photo) async throws {
        guard let hash = photo.digest else { return }
        let files = BundleLayout.Photo(id: photo.id.description)
        let format = PictureFormat.allCases.first { $0.mediaType == photo.mediaType } ?? .jpeg
        try await writer.add(
            files.original(extension: format.fileExtension), copying: store.files.open(.original(hash)), knownHash: hash
        )
        try await add(files.facts, photo)
        guard let signed = photo.signature, let record = signed.record else { return }
        try await writer.add(files.record, Array(record.utf8))
        let bytes = signed.signature.flatMap { Data(base64Encoded: $0) }
        if let signature = bytes.flatMap({ P256PublicKey.der(ofSignature: Array($0)) }),
            let key = signed.publicKey.flatMap(P256PublicKey.init(base64:))
        {
            try await writer.add(files.signature, signature)
            try await writer.add(files.deviceKey, key.der)
        }
    }

    private func addTasks() async throws {
        func add(_ id: FieldTask.ID) async throws {
            let file = try await store.read { [access] db in
                let stored = try db.tasks.find(id, in: access)
                return TaskFile(
                    task: stored.task, steps: try db.tasks.steps(of: stored, in: access, PageRequest(limit: 1000)).items
                )
            }
            try await self.add("tasks/\(id).json", file)
        }
        try await store.forEach(
            in: { [scope] db, page in
                // A few tasks are looked up by key. The query planner would walk all of them for their order.
                let id: SQL = scope.isWholeProject ? "id" : "\(unindexed: "id")"
                let ids: [FieldTask.ID] = try db.values(
                    """
                    SELECT id FROM tasks WHERE \(scope.access.visibleTasks) AND \(scope.tasks("key"))
                        AND \(id) > \(page.cursor ?? "")
                    ORDER BY \(id) LIMIT \(page.rowsToFetch)
                    """
                )
                let (rows, next) = page.trimToPage(ids, cursor: \.description)
                return (rows, next)
            }, add)
    }

    private func addPaths() async throws {
        try await store.forEach(
            in: { [scope] in try $0.paths.list(where: scope.paths, in: scope.access, $1).itemsAndCursor },
            { path in
                try await add(
                    "paths/\(path.id).json", store.read { [access] in try $0.paths.find(path.id, in: access) })
            })
    }

    private func add(_ name: String, _ value: some Encodable) async throws {
        try await writer.add(name, value.jsonBytes() + [UInt8(ascii: "\n")])
    }

    private func addLines<Item: Encodable & Sendable>(
        _ name: String, _ list: @escaping @Sendable (Connection, PageRequest) throws -> ([Item], nextCursor: String?)
    ) async throws {
        try await writer.add(name) { append in
            try await store.forEach(in: list) { try await append($0.jsonBytes() + [UInt8(ascii: "\n")]) }
        }
    }
}

extension ExportScope {
    /// Returns an SQL condition that `column` holds the key of a task that belongs in the bundle.
    fileprivate func tasks(_ column: SQL) -> SQL {
        if let task { return "\(column) = \(task.key)" }
        return isWholeProject ? "TRUE" : "\(column) IN (SELECT task_key FROM reports WHERE \(condition))"
    }

    fileprivate var paths: SQL {
        isWholeProject
            ? "TRUE" : "paths.key IN (SELECT key FROM paths WHERE task_key IS NOT NULL AND \(tasks("task_key")))"
    }

    fileprivate var events: SQL {
        guard !isWholeProject else { return "TRUE" }
        return """
            events.key IN (
                SELECT key FROM events WHERE project_key = \(access.key)
                    AND report_id IN (SELECT id FROM reports WHERE \(condition))
                UNION SELECT key FROM events WHERE project_key = \(access.key) AND task_id IS NOT NULL
                    AND task_id IN (SELECT id FROM tasks WHERE project_key = \(access.key) AND \(tasks("key"))))
            """
    }
}

extension DeviceQueries {
    fileprivate func list(signing scope: ExportScope, _ page: PageRequest) throws -> Page<Device> {
        let signers: SQL =
            "SELECT device_id FROM photos WHERE report_key IN (SELECT key FROM reports WHERE \(scope.condition))"
        let hasSigned: SQL = "devices.key IN (SELECT key FROM devices WHERE id IN (\(signers)))"
        return try list(where: scope.isWholeProject ? "TRUE" : hasSigned, in: scope.access, page)
    }
}
