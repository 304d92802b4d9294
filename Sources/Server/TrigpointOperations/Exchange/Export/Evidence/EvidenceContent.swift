import Cryptography
import Database
import Evidence
import Formats
import Foundation
import Synchronization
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
    let findings: Findings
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
        let timestamps = Mutex<Set<Int64>>([])
        try await store.forEachReport(in: scope) { report in
            let keys = try await add(report)
            timestamps.withLock { $0.formUnion(keys) }
        }
        for key in timestamps.withLock({ $0.sorted() }) { try await addTimestamp(key) }
        try await store.forEach(in: scope.jobs) { job in
            guard job.documents != nil else { return }
            try await add("jobs/\(job.id).json", job)
            try await addDocuments(job.documents)
        }
        try await addTasks()
        try await addPaths()
        try await addLines("devices.jsonl") { [scope] db, page in
            try db.devices.list(signing: scope, page).itemsAndCursor
        }
        try await addLines("history.jsonl") { [scope] db, page in
            try db.events.list(where: scope.events, in: scope.access, page).itemsAndCursor
        }
    }

    /// Adds a report with its photos, and returns the keys of their timestamps.
    private func add(_ report: Report) async throws -> [Int64] {
        try await add("reports/\(report.id).json", report)
        if let note = report.voiceNote, let hash = SHA256Digest(note.sha256) {
            let name = "reports/\(report.id).\(note.mediaType == "audio/mp4" ? "m4a" : "webm")"
            try await writer.add(name, copying: store.files.open(.original(hash)), knownHash: hash)
        }
        try await addDocuments(report.documents)
        let found = access.showsFindings ? try await findings.findings(of: report, in: access) : [:]
        let stamped: [(photo: Photo.ID, key: Int64)] = try await store.read { db in
            try db.rows(
                "SELECT id, timestamp_key FROM photos WHERE id IN \(list: scope.photos(of: report).map(\.id)) AND \(unindexed: "timestamp_key") IS NOT NULL"
            ) { try ($0["id"], $0["timestamp_key"]) }
        }
        for photo in scope.photos(of: report) {
            try await add(photo, findings: found[photo.id], isStamped: stamped.contains { $0.photo == photo.id })
        }
        return stamped.map(\.key)
    }

    private func addDocuments(_ documents: [ReportDocument]?) async throws {
        for document in documents ?? [] {
            let hash = try document.digest
            try await writer.add(
                "documents/\(document.id).pdf", copying: store.files.open(.original(hash)), knownHash: hash)
        }
    }

    private func addTimestamp(_ key: Int64) async throws {
        let found: [(digest: String, hashes: String, token: String)] = try await store.read { db in
            try db.rows("SELECT digest, hashes, token FROM timestamps WHERE key = \(key)") {
                try ($0["digest"], $0["hashes"], $0["token"])
            }
        }
        for (digest, hashes, token) in found {
            let files = BundleLayout.Timestamp(id: String(digest.filter(\.isHexDigit).prefix(16)))
            try await writer.add(files.hashes, Array(hashes.utf8))
            try await writer.add(files.token, Array(Data(base64Encoded: token) ?? Data()))
        }
    }

    private func add(_ photo: Photo, findings: [Finding]?, isStamped: Bool) async throws {
        guard let sent = photo.sentFile else { return }
        let files = BundleLayout.Photo(id: photo.id.description)
        try await writer.add(
            files.original(extension: sent.fileExtension), copying: store.files.open(.original(sent.hash)),
            knownHash: sent.hash)
        if photo.video != nil, let hash = photo.digest {
            try await writer.add(files.poster, copying: store.files.open(.original(hash)), knownHash: hash)
        }
        try await add(files.facts, photo)
        if let findings { try await add(files.findings, findings) }
        if isStamped {
            let text = Timestamper.stampedFile(
                of: photo.id, sent.hash, extension: sent.fileExtension, record: photo.signature?.record)
            try await writer.add(files.stamped, Array(text.utf8))
        }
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
                guard access.showsFindings else { return }
                try await add("paths/\(path.id).findings.json", findings.findings(ofPath: path.id, in: access))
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
