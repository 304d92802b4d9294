import Cryptography
import Database
import TrigpointAPI

/// Sends a crew to several reports.
struct Rounds: Sendable {
    private static let pageSize = 20

    let store: Store

    func rounds(in slug: String, _ page: PageRequest, as caller: Caller) async throws -> Page<Round> {
        try await store.read { db in
            let access = try db.project(slug, for: caller, needing: .viewer)
            let page = try PageRequest(limit: min(page.limit, Self.pageSize), cursor: page.cursor)
            let isBelowCursor = try page.isBelowCursor("key")
            let found = try db.rounds(where: isBelowCursor, in: access, limit: page.rowsToFetch)
            return page.page(of: found, key: \.key, item: \.round)
        }
    }

    func round(_ id: Round.ID, in slug: String, as caller: Caller) async throws -> Round {
        try await store.read { try $0.round(id, in: $0.project(slug, for: caller, needing: .viewer)) }
    }

    /// Those that a new round can take.
    func eligible(among selection: ReportSelection, in slug: String, as caller: Caller) async throws -> [Report] {
        try await store.read { db in
            let access = try db.project(slug, for: caller, needing: .reviewer)
            return try selection.ids.map { try db.report($0, in: access) }.filter {
                try db.whyNoStop(at: $0, in: access) == nil
            }
        }
    }

    func create(_ draft: RoundDraft, in slug: String, as caller: Caller) async throws -> Creation<Round> {
        let id = draft.id ?? Round.ID()
        // Apart from the write, which the search for a short way must not hold up.
        let order = try await store.read { db in
            let access = try db.project(slug, for: caller, needing: .reviewer)
            for feature in [ProjectFeature.cleanUps, .tasks] { try access.require(feature: feature) }
            guard ReportSelection(draft.reports)?.ids.count == draft.reports.count else {
                throw Problem.invalid("reports", "must name 1 to \(ReportSelection.maxCount) different reports")
            }
            let positions = try draft.reports.map { id in
                let report = try db.report(id, in: access)
                guard let position = report.position else { throw Problem.unfit(report, "has no position") }
                return position
            }
            let start = try Coordinate(givenLatitude: draft.latitude, longitude: draft.longitude)
            return Tour(through: positions, from: start).order.map { draft.reports[$0] }
        }
        return try await store.write { db, now in
            let access = try db.project(slug, for: caller, needing: .reviewer)
            let name = try draft.name.validLine("name", maxLength: 150, required: true)
            let digest = SHA256Digest(ofParts: [name, draft.assignee] + draft.reports.map(\.description))
            let key: Int64? = try db.value(
                """
                INSERT INTO rounds (project_key, id, digest, name, created_at)
                VALUES (\(access.key), \(id), \(digest), \(name), \(now)) ON CONFLICT DO NOTHING RETURNING key
                """)
            if let key {
                for (number, report) in zip(1..., order) {
                    try db.addStop(
                        number, at: db.report(report, in: access), toRound: key, named: name, draft, in: access, at: now
                    )
                }
            } else if try db.value("SELECT digest FROM rounds WHERE project_key = \(access.key) AND id = \(id)")
                != digest
            {
                throw Problem.idReused(for: "round")
            }
            return Creation(value: try db.round(id, in: access), isRepeat: key == nil)
        }
    }
}

extension Round {
    /// Without the stops that have been withdrawn.
    var gpx: String {
        let waypoints = stops.filter { $0.state != .withdrawn }.compactMap { task in
            task.point?.position.map {
                Tour.Waypoint(position: $0, name: "Stop \(task.stop?.number ?? 0)", note: task.instructions)
            }
        }
        return Tour.gpx(of: waypoints, named: name)
    }
}

extension Connection {
    fileprivate func whyNoStop(at report: Report, in access: ProjectAccess) throws -> String? {
        guard report.position != nil else { return "has no position" }
        guard report.deletedAt == nil, report.after == nil, access.project.settings.isOpen(report.status) else {
            return "is not open"
        }
        return try pendingStop(for: report.id, in: access).map { _ in "is in a round already" }
    }

    fileprivate func addStop(
        _ number: Int, at report: Report, toRound round: Int64, named name: String, _ draft: RoundDraft,
        in access: ProjectAccess,
        at now: Timestamp
    ) throws {
        if let cause = try whyNoStop(at: report, in: access) { throw Problem.unfit(report, cause) }
        let values = try form(describing: report, in: access).fields.filter { !access.isPrivate(field: $0.key) }
            .compactMap { field in report.fields[field.key].map { "\(field.title): \($0)" } }
        let facts = ([report.title, report.properties.description] + values).map { $0.asLine(maxLength: 200) }.prefix(
            10)
        let instructions = try NewTask.instructions(draft.instructions ?? "").unicodeScalars.prefix(
            TextLimit.text - 2100)
        var task = try NewTask(
            TaskDraft(
                name: "\(name), stop \(number)",
                instructions: ([String(instructions)] + facts).filter { !$0.isEmpty }.joined(separator: "\n"),
                assignee: draft.assignee, due: draft.due, latitude: report.position?.latitude,
                longitude: report.position?.longitude),
            in: access, self)
        task.stop = (round, try keyOfReadable(report.id, in: access), number)
        _ = try insert(task, in: access, at: now)
        let settings = access.project.settings
        if settings.meaning(of: report.status) == .open, !settings.statuses(meaning: .scheduled).isEmpty {
            try mark(report, as: .scheduled, in: access, at: now)
        }
    }

    fileprivate func round(_ id: Round.ID, in access: ProjectAccess) throws -> Round {
        guard let found = try rounds(where: "id = \(id)", in: access, limit: 1).first else {
            throw Problem.notFound("The project has no such round, or it is someone else’s.")
        }
        return found.round
    }

    fileprivate func rounds(
        where condition: SQL, in access: ProjectAccess, limit: Int
    ) throws -> [(key: Int64, round: Round)] {
        try rows(
            """
            SELECT key, id, name, created_at FROM rounds WHERE project_key = \(access.key) AND \(condition)
                AND EXISTS (SELECT 1 FROM tasks WHERE round_key = rounds.key AND \(access.visibleTasks))
            ORDER BY key DESC LIMIT \(limit)
            """
        ) { row in
            let key: Int64 = try row.next()
            let stops = try tasks(where: "round_key = \(key)", in: access, limit: ReportSelection.maxCount).reversed()
                .map(\.task)
            let way = stops.compactMap(\.point?.position)
            let length = zip(way, way.dropFirst()).reduce(0) { $0 + $1.0.distance(to: $1.1) }
            return try (
                key,
                Round(id: row.next(), name: row.next(), createdAt: row.next(), lengthM: length.rounded(), stops: stops)
            )
        }
    }
}

extension Problem {
    static func unfit(_ report: Report, _ cause: String) -> Problem {
        invalid("reports", "must not include \(report.headline.quoted) (\(report.id)), which \(cause)")
    }
}
