import Cryptography
import Database
import TrigpointAPI

/// A submission that has passed every check.
struct NewReport: Sendable {
    let id: Report.ID
    let submission: Submission
    let answers: FormAnswers
    let photos: [(accepted: AcceptedPhoto, capture: CheckedCapture?)]
    let digest: SHA256Digest

    init(id: Report.ID, submission: Submission, answers: FormAnswers, photos: [AcceptedPhoto]) {
        (self.id, self.submission, self.answers) = (id, submission, answers)
        var captures = submission.captures[...]
        self.photos = photos.map { photo in
            (photo, captures.popFirst().map { CheckedCapture($0, of: photo.incoming.file.hash) })
        }
        digest = submission.digest(withPhotos: photos.map(\.incoming.file.hash))
    }

    /// The content with the position that wins, and a capture record for each photo.
    fileprivate func resolved(in access: ProjectAccess) -> (content: ReportContent, records: [CaptureRecord]) {
        let project = access.project
        var records = photos.map { photo, capture in
            var record = CaptureRecord(metadata: photo.facts.metadata, project: project, author: access.user)
            if let claims = capture?.claims { record.adopt(claims, in: project.zone) }
            return record
        }
        var content = submission.content(under: project.settings)
        if let chosen = submission.position(among: records) { (content.position, content.positionSource) = chosen }
        for index in records.indices where photos[index].capture != nil {
            records[index].clockErrorS = submission.clockError
            records[index].noteBreaches(
                of: project.settings.capture, isPositionManual: content.positionSource == .manual)
        }
        return (content, records)
    }
}

extension Connection {
    func answers(for submission: Submission, in access: ProjectAccess) throws -> FormAnswers {
        if let subject = submission.after { try allow(afterPhotosOf: subject, in: access) }
        guard submission.purpose.isHeldToForm else {
            return try uncheckedAnswers(submission.content.fields, in: access)
        }
        return try answers(to: submission.form, version: submission.formVersion, submission.givenFields, in: access)
    }

    /// False when the id is taken.
    func insert(_ report: NewReport, in access: ProjectAccess, towns: Gazetteer, at now: Timestamp) throws -> Bool {
        let project = access.project
        var (content, records) = report.resolved(in: access)
        if content.position == nil, let position = try content.place.flatMap({ try positionOfPlace($0, in: access) }) {
            (content.position, content.positionSource) = (position, .manual)
        }
        let withheld: Withholding? =
            access.needsApproval || report.submission.isFromThePublic && project.has(.approval) ? .pending : nil
        let awaitsRelease = access.holdsNewReport(isAfterPhotos: report.submission.after != nil)
        let timed = records.first { $0.takenLocal != nil }
        let key: Int64? = try value(
            """
            INSERT INTO reports (project_key, id, author_id, submission_digest, title, description, fields, search_text,
                status, taken_local, utc_offset, utc_offset_source, local_date, version, created_at, updated_at,
                form, form_version, withheld, awaits_release, standing)
            VALUES (\(access.key), \(report.id), \(access.user?.id), \(report.digest), '', '', '{}', '',
                \(project.settings.statuses.first ?? ""), \(timed?.takenLocal), \(timed?.utcOffset),
                \(timed?.utcOffsetSource), \((timed?.takenLocal ?? project.zone.localTime(at: now)).date), 1, \(now), \(now),
                \(report.answers.form.key), \(report.answers.version), \(withheld), \(awaitsRelease),
                \(Ranking.standing(postedAt: now, netVotes: 0, views: 0)))
            ON CONFLICT DO NOTHING RETURNING key
            """)
        guard let key else { return false }

        var deviceName: String?
        for (ordinal, (photo, record)) in zip(report.photos, records).enumerated() {
            var verdict = try photo.capture?.verdict(in: access, self) ?? SignatureVerdict()
            verdict.status = report.submission.photoStatus ?? verdict.status
            try insert(photo.accepted, capture: record, verdict: verdict, ordinal: ordinal, report: key, at: now)
            if deviceName == nil, let device = verdict.device {
                deviceName = try value("SELECT name FROM devices WHERE id = \(device)")
            }
        }
        for (ordinal, var retouch) in report.submission.retouches.enumerated() {
            // Not a refusal: the owner may have switched looks off while the photo waited in an outbox.
            if !project.allowsLooks { retouch.look = nil }
            try store(retouch, ofPhotoWhere: "report_key = \(key) AND ordinal = \(ordinal)")
        }
        content.fields = AutomaticFacts(
            position: content.position, records: records, deviceName: deviceName, author: access.user
        )
        .filling(report.answers.values, of: report.answers.form)
        try setContent(content, of: report.id, in: access, towns: towns)
        let subject = report.submission.after
        if let subject { try link(afterPhotos: report.id, to: subject, in: access) }
        if awaitsRelease { try alertReviewersToRelease(in: access, at: now) }
        try noteActivity(in: access, at: now, posts: 1)
        try record(.reportCreated, in: access, at: now, report: report.id)
        if let subject {
            try closeAsReviewer(
                subject, withAfterPhotos: report.id, insisting: report.submission.closesAtOnce, in: access, at: now)
        }
        return true
    }
}
