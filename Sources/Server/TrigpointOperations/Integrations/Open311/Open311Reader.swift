import Database
import TrigpointAPI
import TrigpointCommon
import TrigpointServices

/// Answers Open311's GET requests for a public project. They need no key, and see what unauthenticated callers see.
package struct Open311Reader {
    private static let (maxRows, maxCodes) = (1000, 20)
    private static let longestSpan = Duration.days(90)

    let access: ProjectAccess
    private let catalogue: Open311Catalogue
    private let reports: Reports
    private let db: Connection
    private let origin: String

    init(of slug: String, origin: String, reports: Reports, _ db: Connection) throws {
        self.reports = reports
        (self.db, self.origin, access) = (db, origin, try db.projects.find(slug, seenBy: nil))
        catalogue = .of(try db.forms.current(in: access).forms)
    }

    package var project: Project { access.payload }

    package func services() throws -> Open311Listing {
        let all = catalogue.services
        let parts = stride(from: 0, to: all.count, by: Self.maxRows).map { start -> Open311Listing.Part in
            { _ in all.dropFirst(start).prefix(Self.maxRows).map(\.summary) }
        }
        return try Open311Listing("service", parts: parts, with: self)
    }

    package func service(_ code: String) throws(Problem) -> Open311Service {
        guard let service = catalogue[code] else {
            throw .notFound("There is no service_code \(code.quoted).")
        }
        return service
    }

    package var discovery: Open311Document {
        let changeset = Open311Document.text(access.project.createdAt.toTheSecond)
        let endpoint = Open311Document.record([
            "specification": .text("http://wiki.open311.org/GeoReport_v2"),
            "url": .text(origin + Open311.root.url(access.project)),
            "changeset": changeset, "type": .text("production"),
            "formats": .list("format", [.text("text/xml"), .text("application/json")]),
        ])
        return .record([
            "changeset": changeset, "contact": .text(origin + Pages.project.url(access.project)),
            "key_service": .text("Ask an owner of the project for a key."), "endpoints": .list("endpoint", [endpoint]),
        ])
    }

    package func request(_ id: String) throws -> Open311Document {
        guard let id = Report.ID(id) else { throw Problem.noSuchReport }
        return .list("request", try requests(withKeys: [db.reports.keyOfPublished(id, in: access)]))
    }

    /// Returns the matching service requests, newest first.
    package func requests(matching query: [String: String], at now: Timestamp) throws -> Open311Listing {
        let keys = try keys(matching: query, at: now)
        let parts = try db.reports.batches(of: keys, isBrief: true).enumerated().map {
            index, batch -> Open311Listing.Part in
            { try $0.requests(withKeys: index == 0 ? batch : $0.stillPublished(among: batch)) }
        }
        return try Open311Listing("request", parts: parts, with: self)
    }

    /// Returns status changes and public comments, oldest first. The default period is the last day.
    package func updates(matching query: [String: String], at now: Timestamp) throws -> Open311Document {
        let end = try Self.time("end_date", in: query) ?? now
        let start = try Self.time("start_date", in: query) ?? end + .days(-1)
        let decisions: [Event.Action] = [.reportApproved, .reportRejected, .reportReopened]
        let updates: [Open311Document] = try db.rows(
            """
            SELECT events.key, report_id, COALESCE(report_status, status) AS new_status, occurred_at, comments.text
            FROM events
            JOIN reports ON reports.project_key = events.project_key AND reports.id = report_id
            LEFT JOIN comments ON action = \(Event.Action.commentAdded) AND comments.report_key = reports.key
                AND details = '["' || comments.id || '"]' AND comments.deleted_at IS NULL AND comments.withheld IS NULL
                AND \(access.isShownInFull)
            WHERE events.project_key = \(access.key) AND report_id IS NOT NULL AND occurred_at BETWEEN \(start) AND \(end + .milliseconds(999))
                AND \(access.isPublished) AND (comments.key IS NOT NULL OR action IN \(list: decisions)
                    OR action = \(Event.Action.reportEdited) AND \(.column("details", contains: #""status""#)))
            ORDER BY occurred_at, events.key \(Self.page(query).sql)
            """
        ) { row in
            let (key, id, status, time, text): (Int64, String, String, Timestamp, String?) = try (
                row["key"], row["report_id"], row["new_status"], row["occurred_at"], row["text"]
            )
            return .record([
                "update_id": .text(String(key)), "service_request_id": .text(id),
                "status": .text(Open311Status(of: status, in: access.project).rawValue),
                "updated_datetime": .text(time.toTheSecond),
                "description": .text(text ?? "The status is now \(status)."), "media_url": .text(nil),
            ])
        }
        return .list("request_update", updates)
    }

    private func state(of status: String) -> String {
        access.project.open311Statuses(areOpen: true).contains(status) ? "open" : "closed"
    }

    private func stillPublished(among keys: [ReportKey]) throws -> [ReportKey] {
        let found: [ReportKey] = try db.values(
            "SELECT key FROM reports WHERE \(access.publishedReports) AND key IN \(list: keys)")
        return keys.filter(Set(found).contains)
    }

    private func requests(withKeys keys: [ReportKey]) throws -> [Open311Document] {
        try db.reports.list(withKeys: keys, in: access, isBrief: true).map { report -> Open311Document in
            let service = catalogue.service(of: report)
            let text = [report.title, report.properties.description].filter { !$0.isEmpty }.joined(separator: "\n\n")
            return .record([
                "service_request_id": .text(report.id.description), "status": .text(state(of: report.status)),
                "status_notes": .text(report.status.asLabel), "service_name": .text(service?.name ?? report.form),
                "service_code": .text(service?.code ?? report.form), "description": .text(text.nonEmpty),
                "agency_responsible": .text(access.project.name), "service_notice": .text(nil),
                "requested_datetime": .text(report.createdAt.toTheSecond),
                "updated_datetime": .text(report.updatedAt.toTheSecond),
                "expected_datetime": .text(nil),
                "address": .text(report.fields[PublicFields.open311Address]?.description),
                "address_id": .text(nil),
                "zipcode": .text(nil), "lat": .number(report.position?.latitude),
                "long": .number(report.position?.longitude),
                "media_url": .text(
                    report.photos.first.map { origin + $0.previewURL }
                        ?? report.fields["media_url"]?.description.split(separator: " ").first.map(String.init)),
            ])
        }
    }

    private func keys(matching query: [String: String], at now: Timestamp) throws -> [ReportKey] {
        let page = try Self.page(query)
        func newest(where condition: SQL) throws -> [ReportKey] {
            try db.values(
                "SELECT key FROM reports WHERE \(condition) ORDER BY reports.created_at DESC, key DESC \(page.sql)")
        }
        func list(_ name: String) -> [String] {
            (query[name] ?? "").split(separator: ",").map { String($0).asLine(maxLength: 200) }
        }
        let ids = list("service_request_id")
        guard ids.isEmpty else {
            let named = ids.prefix(Self.maxRows).compactMap { Report.ID($0) }
            return try newest(where: "\(access.listedReports(among: named)) AND \(access.isPublished)")
        }

        let (after, before) = try (Self.time("updated_after", in: query), Self.time("updated_before", in: query))
        var (start, end) = try (Self.time("start_date", in: query), Self.time("end_date", in: query))
        if let start, let end, end < start || end - start > Self.longestSpan + .days(1) {
            throw Problem.invalid("end_date", "must be at most 90 days after start_date")
        }
        if start != nil || end != nil || after == nil && before == nil {
            (start, end) = (
                start ?? (end ?? now) + (.zero - Self.longestSpan), end ?? (start ?? now) + Self.longestSpan
            )
        }
        let states = Set(list("status").map { $0.lowercased() })
        guard states.isSubset(of: ["open", "closed"]) else {
            throw Problem.invalid("status", "must be open, closed or both")
        }
        let codes = Set(list("service_code"))
        guard codes.count <= Self.maxCodes else {
            throw Problem.invalid("service_code", "must list at most \(Self.maxCodes)")
        }
        if !codes.isEmpty { try db.search.requireIndexed(access) }
        // No report is updated before it was made, which lets the walk from the newest start later.
        let latest = [end, before].compactMap(\.self).min().map { $0 + .milliseconds(999) }
        var checks: [ReportCondition] = [.received(from: start, to: latest)]
        if states.count == 1 {
            let statuses = access.project.open311Statuses(areOpen: states == ["open"])
            checks.append(.hasStatus(try access.storedNames(ofStatuses: statuses)))
        }
        if !codes.isEmpty {
            checks.append(.any(try codes.map { condition(for: try service($0)) }))
            if after == nil, before == nil, page.offset + page.size <= PageRequest.limits.upperBound {
                let first = try PageRequest(limit: page.offset + page.size)
                return Array(try reports.newest(meeting: .all(checks), first, in: access, db).dropFirst(page.offset))
            }
        }
        func wasUpdated(_ time: SQL) -> SQL {
            .all([after.map { "\(time) >= \($0)" }, before.map { "\(time) < \($0 + .seconds(1))" }].compactMap(\.self))
        }
        var candidates: [SQL] = []
        if after != nil || before != nil {
            candidates.append(
                "SELECT key FROM reports WHERE project_key = \(access.key) AND \(wasUpdated("updated_at"))")
        }
        if codes.count == 1, let category = try codes.first.flatMap({ try service($0).category }) {
            candidates.append(db.search.candidates(withValue: category.choice, inField: category.field, in: access))
        }
        let matches = SQL.all([
            access.publishedReports, checks[0].sql, wasUpdated("\(unindexed: "updated_at")"),
            "\(unindexed: .all(checks.dropFirst().map(\.sql)))",
        ])
        return try newest(where: db.search.lookingUp(matches, ifFewAmong: candidates) ?? matches)
    }

    /// Returns a condition for a service's reports. A form's own service has those that are in none of its
    /// categories.
    private func condition(for service: Open311Service) -> ReportCondition {
        let categories =
            service.category.map { [$0] }
            ?? catalogue.services.filter { $0.form.key == service.form.key }.compactMap(\.category)
        let isKind = categories.allSatisfy { access.publicFields.kinds[$0.field] != nil }
        let hasChoice: ReportCondition? = categories.first.map {
            .oneOf(.text(field: $0.field), categories.map(\.choice.searchKey.databaseValue))
        }
        let isInCategory = ReportCondition.all([isKind ? .all([]) : access.isShownInFull, hasChoice ?? .any([])])
        return .all([
            .oneOf(.form, [service.form.key.databaseValue]),
            service.category == nil ? .not(isInCategory) : isInCategory,
        ])
    }

    private struct RowRange {
        let size, offset: Int

        var sql: SQL { "LIMIT \(size) OFFSET \(offset)" }
    }

    /// Returns the rows of the requested page. Pages are numbered from 1.
    private static func page(_ query: [String: String]) throws(Problem) -> RowRange {
        let (number, size) = try (
            query.value(of: Parameter<Int>("page", "")) ?? 1,
            query.value(of: Parameter<Int>("page_size", "")) ?? maxRows
        )
        guard (1...1_000_000).contains(number) else { throw .invalid("page", .mustBe(from: 1, upTo: 1_000_000)) }
        guard size >= 1 else { throw .invalid("page_size", .mustBe(from: 1)) }
        return RowRange(size: min(size, maxRows), offset: (number - 1) * min(size, maxRows))
    }

    /// Parses a time parameter. A time without a zone is in UTC. An unescaped plus arrives as a space.
    private static func time(_ name: String, in query: [String: String]) throws(Problem) -> Timestamp? {
        guard let given = query[name]?.nonEmpty else { return nil }
        let text = String(given.prefix(11) + given.dropFirst(11).replacing(" ", with: "+"))
        guard let time = Timestamp(text) ?? Timestamp(text + "Z") ?? Timestamp(text + "T00:00:00Z") else {
            throw .invalid(name, "must be \(Timestamp.expectation)")
        }
        return time
    }
}
