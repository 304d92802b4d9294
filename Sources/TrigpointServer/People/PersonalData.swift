import Cryptography
import Database
import Formats
import HTTPServer
import TrigpointAPI
import ZIP

/// All that someone has put on the server, as a ZIP that is made while it is sent.
struct PersonalData: Sendable {
    private struct Account: Encodable {
        let account: User
        let profile: Profile
    }

    /// A line of one of the lists beside the reports.
    private struct Entry: Encodable {
        let project: String
        let about: String?
        let value: String
    }

    private static let batch = 200

    let store: Store

    func download(as caller: Caller) async throws -> Response {
        let user = try caller.signedIn()
        try await store.write { db, now in
            try RateLimit(10, per: .hours(1), for: "own data", user.id.description).spend(in: db, at: now)
        }
        let body = Response.Body.stream { stream in
            let archive = try ZIPStream(date: store.clock().date) { try await stream.write($0) }
            let own = try await store.read { try $0.ownProfile(of: user) }
            try await archive.add("account.json", Account(account: user, profile: own.profile).jsonBytes())
            if let id = own.portrait { try await archive.add("picture.jpg", copying: store.files.open(.portrait(id))) }
            for (name, query) in Self.lists(of: user) { try await addList(name, query, to: archive) }
            for access in try await store.read({ try $0.projectsWithReports(of: user) }) {
                try await addReports(of: user, in: access, to: archive)
            }
            try await archive.finish()
        }
        return .download(body, mediaType: "application/zip", name: "trigpoint-\(user.name)", extension: "zip")
    }

    /// Each query gives a `position` to page by, and the columns of an `Entry`.
    private static func lists(of user: User) -> [(name: String, query: SQL)] {
        func onReports(_ table: SQL, position: SQL, value: SQL, by column: SQL) -> SQL {
            """
            SELECT \(position) AS position, slug, reports.id, \(value) FROM \(table)
            JOIN reports ON reports.key = report_key JOIN projects ON projects.key = reports.project_key
            WHERE \(column) = \(user.id)
            """
        }
        return [
            ("comments", onReports("comments", position: "comments.key", value: "text", by: "comments.author_id")),
            ("votes", onReports("votes", position: "report_key", value: "CAST(value AS TEXT)", by: "user_id")),
            (
                "followed-places",
                """
                SELECT place_key AS position, slug, places.id, places.name FROM follows JOIN places ON places.key = place_key
                JOIN projects ON projects.key = project_key WHERE user_id = \(user.id)
                """
            ),
            (
                "feedback",
                """
                SELECT feedback.key AS position, slug, NULL, text FROM feedback JOIN projects ON projects.key = project_key
                WHERE author_id = \(user.id)
                """
            ),
        ]
    }

    private func addList(_ name: String, _ query: SQL, to archive: ZIPStream) async throws {
        try await archive.add("\(name).jsonl") { append in
            var last: Int64? = 0
            while let after = last {
                let rows: [(Int64, Entry)] = try await store.read { db in
                    try db.rows(
                        "SELECT * FROM (\(query)) AS list WHERE position > \(after) ORDER BY position LIMIT \(Self.batch)"
                    ) {
                        try ($0.next(), Entry(project: $0.next(), about: $0.next(), value: $0.next()))
                    }
                }
                for (_, entry) in rows where !entry.value.isEmpty { try await append(entry.jsonBytes() + "\n".utf8) }
                last = rows.last?.0
            }
        }
    }

    private func addReports(of user: User, in access: ProjectAccess, to archive: ZIPStream) async throws {
        var page: PageRequest? = try PageRequest(limit: Self.batch)
        while let wanted = page {
            let found = try await store.read {
                try $0.reports(where: "\(access.readableReports) AND author_id = \(user.id)", in: access, wanted)
            }
            for report in found.features {
                let path = "reports/\(access.project.slug)/\(report.id)"
                try await archive.add("\(path)/report.json", report.jsonBytes())
                var files = report.photos.enumerated().map { ("photo-\($0 + 1)", $1.sha256, $1.mediaType) }
                files.append(("voice-note", report.voiceNote?.sha256, report.voiceNote?.mediaType))
                for (name, sha256, mediaType) in files {
                    guard let hash = sha256.flatMap(SHA256Digest.init),
                        let suffix = mediaType?.split(separator: "/").last
                    else { continue }
                    try await archive.add("\(path)/\(name).\(suffix)", copying: store.files.open(.original(hash)))
                }
            }
            page = try found.nextCursor.map { try PageRequest(limit: Self.batch, cursor: $0) }
        }
    }
}
