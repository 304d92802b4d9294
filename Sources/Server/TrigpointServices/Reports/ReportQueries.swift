import Database
import TrigpointAPI
import TrigpointCommon
import TrigpointStore

extension Connection {
    package var reports: ReportQueries { ReportQueries(db: self) }
}

/// The queries for reports. `ReportWriter` makes the changes.
package struct ReportQueries {
    package let db: Connection

    func find(_ id: Report.ID, in access: ProjectAccess) throws -> Report {
        guard let report = try list(withKeys: [keyOfReadable(id, in: access)], in: access).first else {
            throw Problem.noSuchReport
        }
        return report
    }

    /// Returns the key of a published report. Only those can get reactions.
    package func keyOfPublished(_ id: Report.ID, in access: ProjectAccess) throws -> ReportKey {
        guard
            let key: ReportKey = try db.value("SELECT key FROM reports WHERE \(access.publishedReports) AND id = \(id)")
        else { throw Problem.noSuchReport }
        return key
    }

    func keyOfReadable(_ id: Report.ID, in access: ProjectAccess) throws -> ReportKey {
        guard
            let key: ReportKey = try db.value("SELECT key FROM reports WHERE \(access.readableReports) AND id = \(id)")
        else { throw Problem.noSuchReport }
        return key
    }

    /// Returns a page of reports. The condition must include a visibility condition, such as `access.listedReports`.
    package func list(
        where condition: SQL, in access: ProjectAccess, _ page: PageRequest, order: ReportOrder = .newestFirst
    ) throws -> FeatureCollection<Report> {
        try list(listedKeys(where: condition, in: access, page, order: order), in: access, page)
    }

    /// Returns a page of the reports that were found for it.
    func list(_ found: [ListedKey], in access: ProjectAccess, _ page: PageRequest) throws -> FeatureCollection<Report> {
        let (rows, next) = try fit(page, to: found.map(\.key)).trimToPage(found, cursor: \.cursor)
        return FeatureCollection(try list(withKeys: rows.map(\.key), in: access), nextCursor: next)
    }

    /// Returns a page of keys, which does not end early at a size.
    package func keys(
        where condition: SQL, in access: ProjectAccess, _ page: PageRequest, order: ReportOrder = .newestFirst
    ) throws -> (keys: [ReportKey], next: String?) {
        let (rows, next) = page.trimToPage(
            try listedKeys(where: condition, in: access, page, order: order), cursor: \.cursor)
        return (rows.map(\.key), next)
    }

    /// Returns the reports for a page, and one more if there is a next page.
    func listedKeys(
        where condition: SQL, in access: ProjectAccess, _ page: PageRequest, order: ReportOrder
    ) throws -> [ListedKey] {
        try db.rows(
            """
            SELECT key, created_at FROM reports WHERE \(condition) AND \(order.isAfterCursor(page, in: access))
            ORDER BY \(order.columns) LIMIT \(page.rowsToFetch)
            """
        ) { try ListedKey(key: $0["key"], createdAt: $0["created_at"]) }
    }

    /// Returns the reports in the order of the keys, which must come from a query with a visibility condition.
    ///
    /// - Parameter isBrief: Omits what a table has no column for, such as capture records. That halves the time.
    package func list(withKeys keys: [ReportKey], in access: ProjectAccess, isBrief: Bool = false) throws -> [Report] {
        var found: [ReportKey: Report] = [:]
        var jobs: [ReportKey: JobKey] = [:]
        try db.forEachRow(
            """
            SELECT reports.key, reports.id, title, description, status, form, form_version, fields,
                users.id AS author_id, users.name AS author_name, \(access.realName()) AS author_real_name,
                position_source, town, town_country, town_distance,
                taken_local, utc_offset, utc_offset_source, reports.created_at, updated_at, reports.deleted_at,
                version, licence,
                CASE WHEN kind = \(ReportKind.afterPhotos) THEN \(Withholding.after) ELSE withheld END AS withheld,
                places.id AS place_id, places.name AS place_name, \(Reactions.columns(for: access.user)),
                reports.latitude, reports.longitude, awaits_release, users.is_anonymous,
                cleaned_at, sighting_count, last_seen_at,
                CASE WHEN subject_key IS NOT NULL
                    THEN (SELECT id FROM reports AS other WHERE key = reports.subject_key) END AS subject_id,
                CASE WHEN duplicate_of IS NOT NULL
                    THEN (SELECT id FROM reports AS other WHERE key = reports.duplicate_of) END AS duplicate_of_id,
                CASE WHEN \(SQL.isUndatedReport) THEN 1 END AS is_undated, job_key, shot, before_photo_id,
                reference_number, street_address, ward, removal_reason, crew_id, CASE WHEN crew_id IS NOT NULL
                    THEN (SELECT name FROM crews WHERE project_key = \(access.key) AND id = crew_id) END AS crew_name
            FROM reports LEFT JOIN users ON users.id = author_id LEFT JOIN places ON places.key = place_key
            WHERE reports.key IN \(list: keys)
            """
        ) { row in
            let key: ReportKey = try row["key"]
            found[key] = try Report(row: &row, in: access)
            if let job: JobKey = try row["job_key"] { jobs[key] = job }
            if access.grants(.viewer), let shot: String = try row["shot"] { found[key]?.properties.shot = shot }
            if access.grants(.viewer), let photo: Photo.ID = try row["before_photo_id"] {
                found[key]?.properties.before = photo
            }
            try found[key]?.properties.readHandling(from: &row, in: access)
        }
        let summaries = try db.siteJobs.summaries(of: Set(jobs.values), in: access)
        for (key, job) in jobs {
            guard let (summary, metres) = summaries[job] else { continue }
            let distance = isBrief ? nil : found[key]?.position.flatMap(metres).flatMap { Int(exactly: $0.rounded()) }
            found[key]?.properties.job = summary
            found[key]?.properties.jobDistanceM = distance
        }
        try applyPendingStatuses(to: &found, in: access)
        if access.project.settings.targets != nil { for key in found.keys { found[key]?.setDueTime(in: access) } }
        if isBrief {
            let photos = try db.photos.listPreviews(ofReports: keys, in: access)
            return keys.compactMap { key in
                var report = found.removeValue(forKey: key)
                report?.properties.photos = photos[key] ?? []
                return report.map(access.view)
            }
        }
        let own = found.filter { access.seesPrivateParts(of: $0.value) }.keys
        let photos = try db.photos.list(ofReports: keys, own: Set(own), in: access)
        let afterPhotos = try db.afterPhotos.list(
            ofReports: found.filter { $0.value.cleanedAt != nil }.map(\.key), in: access)
        let voiceNotes = try db.voiceNotes.list(ofReports: keys, in: access)
        let documents = try db.documents.list(ofReports: keys, in: access)
        let (reviews, tasks) = try (
            db.reviews.lastReviews(ofReports: Array(own), in: access), db.tasks.list(ofReports: Array(own))
        )
        return keys.compactMap { key in
            guard var report = found[key] else { return nil }
            report.properties.photos = photos[key] ?? []
            if report.author == nil { report.properties.photos = report.photos.map(\.withoutAuthor) }
            (report.properties.voiceNote, report.properties.afterPhotos) = (voiceNotes[key], afterPhotos[key])
            (report.properties.review, report.properties.task) = (reviews[key], tasks[key])
            report.properties.documents = documents[key]
            return access.view(of: report)
        }
    }

}

struct ListedKey {
    let key: ReportKey
    /// Only the newest-first order reads this from a cursor.
    let createdAt: Int64

    var cursor: String { PageRequest.cursor(of: createdAt, key.number) }
}

extension Report {
    /// Reads a report from a row. Keep to the order of the SELECT: each name is then found at the first try.
    fileprivate init(row: inout Row, in access: ProjectAccess) throws {
        let id: ID = try row["id"]
        var properties = try ReportProperties(
            title: row["title"], description: row["description"], status: row["status"], form: row["form"],
            formVersion: row["form_version"], fields: row.fields(), photos: [],
            author: row.person("author_id", "author_name", "author_real_name"), positionSource: row["position_source"],
            town: access.withholdsPublicPositions ? nil : row.nearestTown(), takenLocal: row["taken_local"],
            utcOffset: row["utc_offset"],
            utcOffsetSource: row["utc_offset_source"], createdAt: row["created_at"], updatedAt: row["updated_at"],
            deletedAt: row["deleted_at"], version: row["version"])
        (properties.licence, properties.withheld, properties.place) = try (
            row["licence"], row["withheld"], row.placeSummary()
        )
        let reactions = try Reactions(row: &row)
        if access.project.hasReactions { properties.reactions = reactions }
        let exact = try row.position()
        properties.awaitsRelease = try row["awaits_release", as: Bool.self] && access.project.isPublic

        let isAnonymous = try row["is_anonymous", as: Bool?.self] == true
        (properties.cleanedAt, properties.sightings, properties.lastSeenAt) = try (
            row["cleaned_at"], row["sighting_count"], row["last_seen_at"]
        )
        if properties.sightings == 0 { properties.sightings = nil }
        (properties.after, properties.duplicateOf) = try (row["subject_id"], row["duplicate_of_id"])
        properties.isUndated = try row["is_undated"]
        self.init(id: id, position: exact, properties: properties)
        if access.seesPrivateParts(of: self) {
            if access.isLocked(self) { self.properties.locked = true }
        } else if isAnonymous {
            self.properties.author = nil
        }
    }
}

extension ReportProperties {
    fileprivate mutating func readHandling(from row: inout Row, in access: ProjectAccess) throws {
        (reference, address, ward) = try (row["reference_number"], row["street_address"], row["ward"])
        if access.withholdsPublicPositions { address = nil }
        if !access.seesWards { ward = nil }
        if withheld == .removed { removalReason = try row["removal_reason"] }
        if access.grants(.viewer), let id: Crew.ID = try row["crew_id"], let name: String = try row["crew_name"] {
            crew = CrewSummary(id: id, name: name)
        }
    }
}

extension Row {
    fileprivate mutating func placeSummary() throws -> PlaceSummary? {
        let (id, name): (Place.ID?, String?) = try (self["place_id"], self["place_name"])
        guard let id, let name else { return nil }
        return PlaceSummary(id: id, name: name)
    }

    fileprivate mutating func nearestTown() throws -> NearestTown? {
        let (name, country, distance): (String?, String?, Int?) = try (
            self["town"], self["town_country"], self["town_distance"]
        )
        guard let name, let country, let distance else { return nil }
        return NearestTown(name: name, country: country, distanceM: distance)
    }
}
