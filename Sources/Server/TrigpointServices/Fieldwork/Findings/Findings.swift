import Cryptography
import Database
import TrigpointAPI
import TrigpointCommon
import TrigpointStore

/// Computes findings, the automatic checks of photos and paths. They are worked out when asked for. Only the worst
/// of each task is stored, for the list.
package struct Findings: Sendable {
    let store: Store
    let renderer: Renderer

    package func findings(of id: Report.ID, in slug: String, as caller: Caller) async throws -> [PhotoFindings] {
        let (access, report) = try await store.read { db in
            let access = try db.projects.find(slug, for: caller, needing: .reviewer)
            return (access, try db.reports.find(id, in: access))
        }
        let findings = try await findings(of: report, in: access)
        return report.photos.map { PhotoFindings(photoID: $0.id, findings: findings[$0.id] ?? []) }
    }

    package func findings(ofPath id: WalkedPath.ID, in slug: String, as caller: Caller) async throws -> [Finding] {
        try await store.read { db in
            try WalkChecks(db.paths.comparison(of: id, in: db.projects.find(slug, for: caller, needing: .reviewer)))
                .findings
        }
    }

    package func findings(ofPath id: WalkedPath.ID, in access: ProjectAccess) async throws -> [Finding] {
        try await store.read { try $0.paths.comparison(of: id, in: access).findings }
    }

    /// Returns the worst finding of each check over a task's photos and paths, worst first.
    package func worstFindings(of task: FieldTask, in access: ProjectAccess) async throws -> [Finding] {
        guard access.showsFindings else { return [] }
        var all: [Finding] = []
        for id in task.reports {
            let report = try await store.read { try $0.reports.find(id, in: access) }
            let found = try await findings(of: report, in: access)
            all += report.photos.flatMap { found[$0.id] ?? [] }
        }
        for id in task.paths { all += try await findings(ofPath: id, in: access) }
        var seen = Set<Finding.Check>()
        // Among equals, what a photo shows says more than where it came from.
        return (all.filter { $0.check != .origin } + all.filter { $0.check == .origin }).worstFirst.filter {
            seen.insert($0.check).inserted
        }
    }

    /// Returns the findings to show on pages and in PDFs. Empty unless the project has findings enabled and the user is
    /// a reviewer.
    ///
    /// - Parameter namingOthers: Whether to say who sent an earlier copy of a photo.
    package func shownFindings(of reports: [Report], in slug: String, namingOthers: Bool = true, as caller: Caller)
        async throws
        -> [Photo.ID: [Finding]]
    {
        let access = try await store.read { try $0.projects.find(slug, for: caller) }
        guard access.showsFindings else { return [:] }
        var all: [Photo.ID: [Finding]] = [:]
        for report in reports {
            all.merge(try await findings(of: report, in: access, namingOthers: namingOthers)) { $1 }
        }
        return all
    }

    package func findings(of report: Report, in access: ProjectAccess, namingOthers: Bool = true) async throws -> [Photo
        .ID: [Finding]]
    {
        // A picture that cannot be decoded is reported as not compared.
        for hash in report.photos.compactMap(\.digest) {
            try? await Lookalikes(store: store, renderer: renderer).index(hash, comparing: true)
        }
        return try await store.readInPresentLanguage { db in
            let task = try report.task.map { try db.tasks.find($0.id, in: access).task }
            let box = BoundingBox(around: report.photos.compactMap(\.capture?.position))
            let areas = try box.map { try AreaLocator(within: $0, in: access, db) }
            return try report.photos.reduce(into: [:]) { findings, photo in
                var context = try db.findings.context(of: photo, in: report, task: task, areas: areas, access)
                if !namingOthers { context?.earlierCopy?.author = nil }
                findings[photo.id] = context?.findings
            }
        }
    }
}

extension ProjectRights {
    package var showsFindings: Bool { project.has(.findings) && grants(.reviewer) }
}

extension Connection {
    var findings: FindingQueries { FindingQueries(db: self) }
}

/// The queries for the data from which findings are computed.
struct FindingQueries {
    let db: Connection

    /// Indexes a located photo by author and time, so that the travel check can find an author's previous photo.
    func recordAuthorPosition(of photo: Photo.ID, _ capture: CaptureRecord, report key: ReportKey) throws {
        guard capture.position != nil, let author = capture.authorID, let takenAt = capture.takenAt else { return }
        try db.run(
            """
            INSERT INTO whereabouts (photo_id, project_key, author_id, taken_at)
            SELECT \(photo), project_key, \(author), \(takenAt) FROM reports WHERE key = \(key)
            """)
    }

    fileprivate func context(
        of photo: Photo, in report: Report, task: FieldTask?, areas: AreaLocator?, _ access: ProjectAccess
    ) throws -> FindingContext? {
        guard let capture = photo.capture, let hash = photo.digest else { return nil }
        let lookalikes: [SHA256Digest] = try db.values(
            "SELECT other_sha256 FROM lookalikes WHERE sha256 = \(hash) LIMIT 500")
        let previous: [CaptureRecord] = try db.rows(
            """
            SELECT capture_record FROM whereabouts JOIN photos ON photos.id = photo_id
            WHERE project_key = \(access.key) AND author_id = \(capture.authorID) AND taken_at <= \(capture.takenAt)
                AND photo_id <> \(photo.id)
            ORDER BY taken_at DESC LIMIT 1
            """
        ) { try $0.json("capture_record") }
        return try FindingContext(
            photo: photo, capture: capture, arrival: report.createdAt, project: access.project, task: task,
            surroundingArea: task?.target == nil
                ? capture.position.flatMap { try areas?.name(at: $0) } : nil,
            previous: previous.first, chain: CaptureChain(of: photo, db),
            wasCompared: db.exists(
                "SELECT 1 FROM likenesses WHERE sha256 = \(hash) AND waves IS NOT NULL AND was_compared = 1"),
            earlierCopy: earlierCopy(of: photo.id, among: [hash] + lookalikes, in: access))
    }

    /// Returns the project's first photo with one of these digests, if it arrived before `photo`. Includes the bin.
    private func earlierCopy(
        of photo: Photo.ID, among hashes: [SHA256Digest], in access: ProjectAccess
    ) throws -> FindingContext.EarlierCopy? {
        try db.rows(
            """
            SELECT sha256, users.id AS author_id, users.name AS author_name, reports.created_at,
                reports.id AS report_id,
                (report_key = (SELECT report_key FROM photos WHERE id = \(photo))) AS is_in_same_report
            FROM photos JOIN reports ON reports.key = report_key LEFT JOIN users ON users.id = author_id
            WHERE sha256 IN \(list: hashes) AND \(unindexed: "project_key") = \(access.key)
                AND (\(unindexed: "report_key"), ordinal) < (SELECT report_key, ordinal FROM photos WHERE id = \(photo))
            ORDER BY report_key, ordinal LIMIT 1
            """
        ) { row in
            try FindingContext.EarlierCopy(
                isSameFile: row["sha256", as: SHA256Digest.self] == hashes.first,
                author: row.person("author_id", "author_name"), arrival: row["created_at"], report: row["report_id"],
                isInSameReport: row["is_in_same_report"])
        }.first
    }
}
