import Cryptography
import Database
import Formats
import TrigpointAPI
import TrigpointCommon
import TrigpointStore
import ZIP

/// Exports everything that a user has put on the server, as a streamed ZIP file.
package struct PersonalData: Sendable {
    private struct Account: Encodable {
        let account: User
        let profile: Profile?
    }

    /// One line of a `.jsonl` file in the export.
    private struct Entry: Encodable {
        let project: String
        let about: String?
        let value: String
    }

    private static let batchSize = 200

    let store: Store

    package init(store: Store) {
        self.store = store
    }

    package func download(as caller: Caller) async throws -> Download {
        let user = try caller.signedIn()
        try await store.write { db, now in
            try RateLimit(10, per: .hours(1), for: "own data", user.id.description).spend(in: db, at: now)
        }
        return download(of: user)
    }

    package func download(ofUser name: String, as caller: Caller) async throws -> Download {
        try caller.requireAdmin()
        return download(of: try await store.read { try $0.users.findIncludingDeleted(name) })
    }

    private func download(of user: User) -> Download {
        let body = Download.Content.stream { output in try await write(of: user, to: output) }
        return Download(body, mediaType: "application/zip", name: "trigpoint-\(user.name)", extension: "zip")
    }

    package func write(of user: User, to output: @escaping @Sendable ([UInt8]) async throws -> Void) async throws {
        let archive = try ZIPStream(date: store.clock().date, output: output)
        let own = try await store.read { user.isDeleted == true ? nil : try $0.users.ownProfile(of: user) }
        try await archive.add("account.json", Account(account: user, profile: own?.profile).jsonBytes())
        if let id = own?.portrait { try await archive.add("picture.jpg", copying: store.files.open(.portrait(id))) }
        for table in Table.all { try await addList(from: table, of: user, to: archive) }
        for access in try await store.read({ try $0.accountErasure.projectsWithReports(of: user) }) {
            try await addReports(of: user, in: access, to: archive)
        }
        try await archive.finish()
    }

    private func addList(from table: Table, of user: User, to archive: ZIPStream) async throws {
        guard case .list(let name, let about, let value, let order) = table.export, let column = table.account.first
        else { return }
        try await archive.add("\(name).jsonl") { append in
            var last: Int64? = 0
            while let after = last {
                let isRemaining: SQL = "\(column.name) = \(user.id) AND \(order) > \(after)"
                // A batch ends at a value of `order`, not after a fixed count, because rows can share a value.
                let rows: [(Int64, Entry)] = try await store.read { db in
                    try db.rows(
                        """
                        SELECT \(order) AS sort_key, \(about) AS about, \(value) AS entry_value,
                            (SELECT slug FROM projects WHERE projects.key = \(table.projectOfRow)) AS project_slug
                        FROM \(table.name) WHERE \(isRemaining) AND \(order) <= (
                            SELECT MAX(number) FROM (
                                SELECT \(order) AS number FROM \(table.name) WHERE \(isRemaining) ORDER BY 1 LIMIT \(Self.batchSize)
                            ) AS batch)
                        ORDER BY 1
                        """
                    ) {
                        try (
                            $0["sort_key"],
                            Entry(project: $0["project_slug"], about: $0["about"], value: $0["entry_value"])
                        )
                    }
                }
                for (_, entry) in rows where !entry.value.isEmpty { try await append(entry.jsonBytes() + "\n".utf8) }
                last = rows.last?.0
            }
        }
    }

    private func addReports(of user: User, in access: ProjectAccess, to archive: ZIPStream) async throws {
        var page: PageRequest? = try PageRequest(limit: Self.batchSize)
        while let wanted = page {
            let found = try await store.read { db in
                try db.reports.list(
                    where: "\(access.readableReports) AND author_id = \(user.id)", in: db.projects.refreshed(access),
                    wanted)
            }
            for report in found.features {
                let path = "reports/\(access.project.slug)/\(report.id)"
                try await archive.add("\(path)/report.json", report.jsonBytes())
                var files = report.photos.enumerated().map { ("photo-\($0 + 1)", $1.sha256, $1.mediaType) }
                files += report.photos.enumerated().map { ("video-\($0 + 1)", $1.video?.sha256, $1.video?.mediaType) }
                files += (report.documents ?? []).enumerated().map {
                    ("document-\($0 + 1)", $1.sha256, "application/pdf")
                }
                files.append(("voice-note", report.voiceNote?.sha256, report.voiceNote?.mediaType))
                for (name, sha256, mediaType) in files {
                    guard let hash = sha256.flatMap(SHA256Digest.init),
                        let suffix = mediaType?.split(separator: "/").last
                    else { continue }
                    try await archive.add(
                        "\(path)/\(name).\(suffix == "quicktime" ? "mov" : suffix)",
                        copying: store.files.open(.original(hash)))
                }
            }
            page = try found.nextCursor.map { try PageRequest(limit: Self.batchSize, cursor: $0) }
        }
    }
}
