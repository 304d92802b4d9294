import Database
import TrigpointAPI
import TrigpointCommon
import TrigpointStore

extension Submissions {
    /// Adds a video to a report whose photos were sent first, and then removes its upload.
    package func add(_ draft: VideoDraft, to id: Report.ID, in slug: String, as caller: Caller) async throws
        -> CreationResult<Photo>
    {
        let clockError = draft.sentAt.map { Int(clamping: ($0 - store.clock()).components.seconds) }
        let wasSent: SQL = "upload_id = \(draft.upload)"
        if let poster = try await store.read({ try $0.videos.poster(where: wasSent, of: id, in: slug, for: caller) }) {
            return CreationResult(value: poster, isRepeat: true)
        }
        guard let file = try await uploads.assemble(draft.upload, of: caller.handedInBy ?? caller.signedIn()) else {
            throw Problem.uploadUnavailable(draft.upload.description)
        }
        let isSame: SQL = "\(SQL.sentHash) = \(file.file.hash)"
        let (limit, towns) = (intake.limits.maxPhotosPerReport, towns)
        let earlier = try await store.read { db in
            if let poster = try db.videos.poster(where: isSame, of: id, in: slug, for: caller) {
                return Optional(poster)
            }
            _ = try db.videos.nextPlace(in: id, of: slug, for: caller, limit: limit, at: store.clock())
            return nil
        }
        var creation = earlier.map { CreationResult(value: $0, isRepeat: true) }
        if creation == nil {
            let video = try await videos.accept(video: file)
            let arrived = ArrivedPhoto(video, capture: draft.capture)
            defer { jobs.wake() }
            creation = try await store.keep(video.files) { db, now in
                if let poster = try db.videos.poster(where: isSame, of: id, in: slug, for: caller) {
                    return CreationResult(value: poster, isRepeat: true)
                }
                let (access, report, ordinal) = try db.videos.nextPlace(
                    in: id, of: slug, for: caller, limit: limit, at: now)
                var record = arrived.record(sidecar: nil, in: access, towns: towns, at: now)
                arrived.noteSending(
                    in: &record, clockError: clockError, isPositionManual: report.content.positionSource == .manual,
                    under: access.project)
                try db.submissions.insert(arrived, record, as: ordinal, of: report.key, in: access, at: now)
                // A new version, so that a reviewer who has not seen the video cannot approve it.
                try db.reportWriter.revise(report, [.photos], in: access, at: now)
                try db.moderation.requireNewReview(of: report, in: access, at: now)
                try db.events.emit(.videoAdded, in: access, at: now, report: id)
                return try db.videos.poster(where: isSame, of: id, in: slug, for: caller).map {
                    CreationResult(value: $0, isRepeat: false)
                }
            }
        }
        guard let creation else { throw Problem.internalError }
        try? await uploads.remove([draft.upload])
        return creation
    }
}

extension VideoQueries {
    private func ownReport(_ id: Report.ID, in slug: String, for caller: Caller) throws -> (ProjectAccess, ReportRecord)
    {
        let access = try db.projects.find(slug, for: caller, needing: .contributor)
        let report = try db.reports.record(id, in: access)
        guard report.authorID == access.user?.id else {
            throw Problem.forbidden("Only its author can add a video to a report.")
        }
        return (access, report)
    }

    fileprivate func poster(where condition: SQL, of id: Report.ID, in slug: String, for caller: Caller) throws
        -> Photo?
    {
        let (access, report) = try ownReport(id, in: slug, for: caller)
        let poster: Photo.ID? = try db.value("SELECT id FROM photos WHERE report_key = \(report.key) AND \(condition)")
        return try poster.flatMap { poster in try db.reports.find(id, in: access).photos.first { $0.id == poster } }
    }

    /// Returns where the next video goes. Throws if the report can take none.
    fileprivate func nextPlace(in id: Report.ID, of slug: String, for caller: Caller, limit: Int, at now: Timestamp)
        throws -> (access: ProjectAccess, report: ReportRecord, ordinal: Int)
    {
        let (access, report) = try ownReport(id, in: slug, for: caller)
        try access.require(feature: .attachments)
        try access.requireOpenEntries(at: now)
        guard !access.isHeldByTask(report) else { throw Problem.reportHeldByTask }
        // Clients see approved reports, so nothing may join one unseen.
        guard access.grants(.reviewer) || report.status != access.project.settings.review?.approved else {
            throw Problem.locked
        }
        let count = try db.photos.count(ofReport: report.key)
        guard count < limit else { throw Problem.tooManyPhotos(limit: limit) }
        return (access, report, count)
    }
}
