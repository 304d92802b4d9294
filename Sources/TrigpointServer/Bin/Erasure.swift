import Cryptography
import Database
import TrigpointAPI

extension Connection {
    /// Removes all that a deleted report holds. Its row stays, blank, so that sending it again does not bring it back.
    ///
    /// - Returns: The originals that no report has any more.
    func erase(
        _ reports: [(key: Int64, id: Report.ID)], in access: ProjectAccess, at now: Timestamp
    ) throws -> [SHA256Digest] {
        try reports.flatMap { key, id in
            try record(.reportErased, in: access, at: now, report: id)
            let isOwn: SQL = "report_key = \(key)"
            let files: [(hash: SHA256Digest, byteCount: Int)] = try rows(
                """
                SELECT photos.sha256, byte_count FROM photos JOIN originals ON originals.sha256 = photos.sha256 WHERE \(isOwn)
                UNION ALL SELECT sha256, byte_count FROM voice_notes WHERE \(isOwn)
                """
            ) { try ($0.next(), $0.next()) }
            for table in ["annotations", "whereabouts" as SQL] {
                try run("DELETE FROM \(table) WHERE photo_id IN (SELECT id FROM photos WHERE \(isOwn))")
            }
            let tables: [SQL] = [
                "photos", "voice_notes", "awaited_photos", "notifications", "flags", "votes", "comments", "reviews",
                "sightings",
            ]
            for table in tables { try run("DELETE FROM \(table) WHERE \(isOwn)") }
            try run(
                """
                DELETE FROM webhook_deliveries WHERE report_id = \(id) AND NOT \(DeliveryProgress.isPending)
                    AND webhook_id IN (SELECT id FROM webhooks WHERE project_key = \(access.key))
                """)
            try run(
                """
                UPDATE reports SET erased_at = \(now), title = '', description = '', fields = '{}', latitude = NULL,
                    longitude = NULL, position_source = NULL, cell = NULL, public_latitude = NULL, public_longitude = NULL,
                    public_cell = NULL, feed_cell = \(FeedIndex.nowhere), town = NULL, town_country = NULL, town_distance = NULL,
                    taken_local = NULL, utc_offset = NULL, utc_offset_source = NULL, place_key = NULL, licence = NULL,
                    task_key = NULL, up_votes = 0, down_votes = 0, comment_count = 0, sighting_count = 0
                WHERE key = \(key)
                """)
            try index(report: key)
            try charge(-files.reduce(0) { $0 + $1.byteCount }, toProject: "\(access.key)")
            return try Set(files.map(\.hash)).filter { try discardIfUnused($0, at: now) }
        }
    }

    /// The deleted reports that meet a condition.
    func erasable(
        where condition: SQL, in access: ProjectAccess, limit: Int = .max
    ) throws -> [(key: Int64, id: Report.ID)] {
        try rows("SELECT key, id FROM reports WHERE \(access.binnedReports) AND \(condition) LIMIT \(limit)") {
            try ($0.next(), $0.next())
        }
    }

    /// What is left of an erased report, with the hashes that its sender needs to let go of their copy.
    func erasedReport(_ id: Report.ID, photos hashes: [SHA256Digest], in access: ProjectAccess) throws -> Report? {
        let key: Int64? = try value(
            "SELECT key FROM reports WHERE project_key = \(access.key) AND id = \(id) AND erased_at IS NOT NULL")
        var report = try key.flatMap { try reports(withKeys: [$0], in: access).first }
        report?.properties.photos = hashes.map { hash in
            let photo = Photo.ID(derivedFrom: [id.description, hash.description])
            return Photo(
                id: photo, width: 0, height: 0, thumbnailURL: access.url(of: photo, API.thumbnail),
                previewURL: access.url(of: photo, API.preview), sha256: hash.description)
        }
        return report
    }
}

extension Store {
    /// Removes the first few at once. The jobs that were queued see to the rest, and to any that fail here.
    func removeSoon(_ unused: [SHA256Digest]) async {
        // The log still has the rows as they were.
        await settle(shrinking: true)
        for hash in unused.prefix(100) {
            guard (try? await perform(RemoveOriginal(sha256: hash.description))) != nil else { return }
        }
    }
}
