import Database
import TrigpointAPI

extension Connection {
    func report(_ id: Report.ID, in access: ProjectAccess) throws -> Report {
        let found = try reports(
            where: "\(access.readableReports) AND reports.id = \(id)", in: access, PageRequest(limit: 1))
        guard let report = found.features.first else {
            throw Problem.notFound("The project has no report with that id.")
        }
        return report
    }

    /// The condition must include one of the access's conditions on visibility.
    func reports(
        where condition: SQL, in access: ProjectAccess, _ page: PageRequest, order: ReportOrder = .newestFirst
    ) throws -> FeatureCollection<Report> {
        // The keys come first, so that only the page's own rows are sorted whole.
        let found = try rows(
            """
            SELECT key, reports.id, latitude, longitude, title, description, status, form, form_version, fields,
                users.id, users.name, position_source, town, town_country, town_distance, taken_local, utc_offset,
                utc_offset_source, reports.created_at, updated_at, deleted_at, version
            FROM reports LEFT JOIN users ON users.id = author_id
            WHERE key IN (
                SELECT key FROM reports WHERE \(condition) AND \(order.follows(page, in: access))
                ORDER BY \(order.columns) LIMIT \(page.rowsToFetch))
            ORDER BY \(order.columns)
            """
        ) { row in try (key: row.next(Int64.self), report: Report(row: &row)) }

        let (rows, next) = page.cut(found) { PageRequest.cursor(of: $0.report.createdAt.milliseconds, $0.key) }
        let photos = try photos(ofReports: rows.map(\.key), in: access)
        let voiceNotes = try voiceNotes(ofReports: rows.map(\.key), in: access)
        let reviews = try lastReviews(ofReports: rows.map(\.key))
        let tasks = try tasks(ofReports: rows.map(\.key))
        let reports = rows.map { key, row in
            var report = row
            report.properties.photos = photos[key] ?? []
            report.properties.voiceNote = voiceNotes[key]
            if access.seesPrivateParts(of: report) {
                (report.properties.review, report.properties.task) = (reviews[key], tasks[key])
            } else {
                for field in access.privateFields { report.properties.fields[field] = nil }
            }
            return report
        }
        return FeatureCollection(reports, nextCursor: next)
    }

    /// Writes the content and all that derives from it. The only place that does, so that they stay in step.
    func setContent(_ content: ReportContent, of id: Report.ID, in access: ProjectAccess, towns: Gazetteer) throws {
        let town = content.position.flatMap(towns.nearest)
        let key: Int64? = try value(
            """
            UPDATE reports SET title = \(content.title), description = \(content.description),
                fields = \(json: content.fields),
                latitude = \(content.position?.latitude), longitude = \(content.position?.longitude),
                position_source = \(content.positionSource), cell = \(content.position.map(CellGrid.key)),
                town = \(town?.name), town_country = \(town?.country), town_distance = \(town?.distanceM)
            WHERE project_key = \(access.key) AND id = \(id) RETURNING key
            """)
        if let key { try index(report: key) }
    }
}

extension Report {
    fileprivate init(row: inout Row) throws {
        try self.init(
            id: row.next(), position: row.nextPosition(),
            properties: ReportProperties(
                title: row.next(), description: row.next(), status: row.next(), form: row.next(),
                formVersion: row.next(), fields: row.nextJSON(), photos: [],
                author: row.nextPerson(), positionSource: row.next(), town: row.nextTown(), takenLocal: row.next(),
                utcOffset: row.next(), utcOffsetSource: row.next(), createdAt: row.next(), updatedAt: row.next(),
                deletedAt: row.next(), version: row.next()))
    }
}

extension Row {
    fileprivate mutating func nextTown() throws -> NearestTown? {
        let (name, country, distance): (String?, String?, Int?) = try (next(), next(), next())
        guard let name, let country, let distance else { return nil }
        return NearestTown(name: name, country: country, distanceM: distance)
    }
}
