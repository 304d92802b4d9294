import Cryptography
import Database
import TrigpointAPI
import TrigpointCommon
import TrigpointStore

/// Manages rounds. A round sends a crew to several reports, with one task (a stop) for each report.
package struct Rounds: Sendable {
    private static let pageSize = 20

    let store: Store

    package init(store: Store) {
        self.store = store
    }

    package func rounds(in slug: String, _ page: PageRequest, as caller: Caller) async throws -> Page<Round> {
        try await store.read { db in
            let access = try db.projects.find(slug, for: caller, needing: .viewer)
            let page = try PageRequest(limit: min(page.limit, Self.pageSize), cursor: page.cursor)
            let isBelowCursor = try page.isBelowCursor("key")
            let found = try db.rounds.list(where: isBelowCursor, in: access, limit: page.rowsToFetch)
            return page.page(of: found, key: \.key, item: \.round)
        }
    }

    package func round(_ id: Round.ID, in slug: String, as caller: Caller) async throws -> Round {
        try await store.read { try $0.rounds.find(id, in: $0.projects.find(slug, for: caller, needing: .viewer)) }
    }

    /// Returns the selected reports that can be added to a new round.
    package func eligible(among selection: ReportSelection, in slug: String, as caller: Caller) async throws -> [Report]
    {
        try await store.read { db in
            let access = try db.projects.find(slug, for: caller, needing: .reviewer)
            return try selection.ids.filter {
                try db.rounds.ineligibilityReason(for: db.reports.record($0, in: access), in: access) == nil
            }
            .map { try db.reports.find($0, in: access) }
        }
    }

    package func create(_ draft: RoundDraft, in slug: String, as caller: Caller) async throws -> CreationResult<Round> {
        let id = draft.id ?? Round.ID()
        // Plan the route before the write transaction, so that it does not block other writers.
        let order = try await store.read { db in
            let access = try db.projects.find(slug, for: caller, needing: .reviewer)
            for feature in [ProjectFeature.cleanUps, .tasks] { try access.require(feature: feature) }
            guard ReportSelection(draft.reports)?.ids.count == draft.reports.count else {
                throw Problem.invalid("reports", "must name 1 to \(ReportSelection.maxCount) different reports")
            }
            let positions = try draft.reports.map { id in
                guard let position = try db.reports.record(id, in: access).position else {
                    throw Problem.ineligible(try db.reports.find(id, in: access), "has no position")
                }
                return position
            }
            let start = try Coordinate(givenLatitude: draft.latitude, longitude: draft.longitude)
            return Tour(through: positions, from: start).order.map { draft.reports[$0] }
        }
        return try await store.write { db, now in
            let access = try db.projects.find(slug, for: caller, needing: .reviewer)
            let name = try draft.name.validLine("name", maxLength: 150, required: true)
            let digest = SHA256Digest(ofParts: [name, draft.assignee] + draft.reports.map(\.description))
            let key: Int64? = try db.value(
                """
                INSERT INTO rounds (project_key, id, digest, name, created_at)
                VALUES (\(access.key), \(id), \(digest), \(name), \(now)) ON CONFLICT DO NOTHING RETURNING key
                """)
            if let key {
                for (number, report) in zip(1..., order) {
                    try db.rounds.addStop(
                        number, at: db.reports.record(report, in: access), toRound: key, named: name, draft, in: access,
                        at: now
                    )
                }
            } else if try db.value("SELECT digest FROM rounds WHERE project_key = \(access.key) AND id = \(id)")
                != digest
            {
                throw Problem.idReused(for: "round")
            }
            return CreationResult(value: try db.rounds.find(id, in: access), isRepeat: key == nil)
        }
    }
}

extension Round {
    /// The round as a GPX file, without withdrawn stops.
    package var gpx: String {
        let waypoints = stops.filter { $0.state != .withdrawn }.compactMap { task in
            task.point?.position.map {
                Tour.Waypoint(position: $0, name: "Stop \(task.stop?.number ?? 0)", note: task.instructions)
            }
        }
        return Tour.gpx(of: waypoints, named: name)
    }
}

extension Connection {
    var rounds: RoundQueries { RoundQueries(db: self) }
}

/// The queries for rounds and their stops.
struct RoundQueries {
    let db: Connection

    /// Returns why the report cannot be added to a round, or nil if it can.
    fileprivate func ineligibilityReason(for report: ReportRecord, in access: ProjectAccess) throws -> String? {
        guard report.position != nil else { return "has no position" }
        guard report.deletedAt == nil, report.kind == .report, access.project.settings.isOpen(report.status) else {
            return "is not open"
        }
        return try pendingStop(for: report.id, in: access).map { _ in "is in a round already" }
    }

    fileprivate func addStop(
        _ number: Int, at report: ReportRecord, toRound round: Int64, named name: String, _ draft: RoundDraft,
        in access: ProjectAccess,
        at now: Timestamp
    ) throws {
        if let cause = try ineligibilityReason(for: report, in: access) {
            throw Problem.ineligible(try db.reports.find(report.id, in: access), cause)
        }
        let values = try db.forms.form(describing: report, in: access).fields.filter {
            !access.isPrivate(field: $0.key)
        }
        .compactMap { field in report.fields[field.key].map { "\(field.title): \($0)" } }
        let facts = ([report.content.title, report.content.description] + values).map { $0.asLine(maxLength: 200) }
            .prefix(
                10)
        let instructions = try NewTask.instructions(draft.instructions ?? "").unicodeScalars.prefix(
            TextLimit.text - 2100)
        var task = try NewTask(
            TaskDraft(
                name: "\(name), stop \(number)",
                instructions: ([String(instructions)] + facts).filter { !$0.isEmpty }.joined(separator: "\n"),
                assignee: draft.assignee, due: draft.due, latitude: report.position?.latitude,
                longitude: report.position?.longitude),
            in: access, db)
        task.stop = (round, report.key, number)
        _ = try db.tasks.insert(task, in: access, at: now)
        let settings = access.project.settings
        if settings.meaning(of: report.status) == .open, !settings.statuses(meaning: .scheduled).isEmpty {
            try db.reports.setStatus(report, as: .scheduled, in: access, at: now)
        }
    }

    fileprivate func find(_ id: Round.ID, in access: ProjectAccess) throws -> Round {
        guard let found = try list(where: "id = \(id)", in: access, limit: 1).first else {
            throw Problem.notFound("The project has no such round, or it is someone else’s.")
        }
        return found.round
    }

    fileprivate func list(
        where condition: SQL, in access: ProjectAccess, limit: Int
    ) throws -> [(key: Int64, round: Round)] {
        try db.rows(
            """
            SELECT key, id, name, created_at FROM rounds WHERE project_key = \(access.key) AND \(condition)
                AND EXISTS (SELECT 1 FROM tasks WHERE round_key = rounds.key AND \(unindexed: "(\(access.visibleTasks))"))
            ORDER BY key DESC LIMIT \(limit)
            """
        ) { row in
            let key: Int64 = try row["key"]
            let isStop: SQL = "tasks.key IN (SELECT key FROM tasks WHERE round_key = \(key))"
            let stops = try db.tasks.list(where: isStop, in: access, limit: ReportSelection.maxCount)
                .reversed()
                .map(\.task)
            let route = stops.compactMap(\.point?.position)
            let length = zip(route, route.dropFirst()).reduce(0) { $0 + $1.0.distance(to: $1.1) }
            return try (
                key,
                Round(
                    id: row["id"], name: row["name"], createdAt: row["created_at"], lengthM: length.rounded(),
                    stops: stops)
            )
        }
    }
}

extension Problem {
    static func ineligible(_ report: Report, _ cause: String) -> Problem {
        invalid("reports", "must not include \(report.headline.quoted) (\(report.id)), which \(cause)")
    }
}
