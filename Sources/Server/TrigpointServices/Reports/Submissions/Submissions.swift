import Cryptography
import Database
import HTTPBody
import TrigpointAPI
import TrigpointCommon
import TrigpointStore

/// Accepts new reports. When one of these functions returns, the photos are synced to disk and the report is committed.
///
/// Submitting again under the same id succeeds and changes nothing, even after an edit or a deletion.
package struct Submissions: Sendable {
    package struct Receipt: Sendable {
        package let report: Report
        package let isRepeat: Bool
        /// A new token for an unauthenticated sender, with which they can follow or withdraw the report.
        package var token: String?
    }

    let store: Store
    package var intake: PhotoIntake { videos.photos }
    let videos: VideoIntake
    let uploads: Uploads
    let towns: Gazetteer
    let jobs: JobQueue

    /// Submits a report and its photos from one multipart body, which is not read unless the caller may submit.
    ///
    /// - Parameter subject: Overrides the draft's `after`.
    package func submit(
        form body: RequestBody, to slug: String, after subject: Report.ID? = nil, as caller: Caller
    ) async throws -> Receipt {
        let access =
            try await caller.user == nil
            ? unauthenticatedAccess(to: slug, as: caller) : posterAccess(to: slug, as: caller)
        let arrival = store.clock()
        let form = try await read(body, in: access, from: caller)
        let id = form.draft.id ?? Report.ID()
        var draft = form.draft
        draft.after = subject ?? draft.after
        var submission = try Submission(draft, photoCount: form.photos.count, arrival: arrival)
        submission.closesAtOnce = subject != nil
        let sent = Fingerprint(submission, photos: form.photos.map(\.file.hash))
        if draft.id != nil, let receipt = try await repeatReceipt(id, sent, in: access) {
            return receipt
        }
        return try await create(id, submission, form.photos, in: access, as: caller)
    }

    /// Submits a report whose photos are finished uploads, and then removes those uploads.
    package func submit(_ draft: ReportDraft, id: Report.ID, to slug: String, as caller: Caller) async throws -> Receipt
    {
        let access = try await posterAccess(to: slug, as: caller)
        guard draft.id ?? id == id else { throw Problem.invalid("id", "must be the same as in the address") }
        let ids = try uploadIDs(in: draft)
        let submission = try Submission(draft, photoCount: ids.count, arrival: store.clock())

        var fresh: [UploadID: IncomingPhoto] = [:]
        for upload in ids {
            fresh[upload] = try await uploads.assemble(upload, of: caller.handedInBy ?? caller.signedIn())
        }
        // Check for a repeat after looking for the uploads. If a concurrent duplicate of this request has consumed one,
        // its report is already stored.
        let repeated = try await store.read { [fresh] db in
            let hashes = try ids.map { upload in
                guard
                    let hash = try fresh[upload]?.file.hash
                        ?? db.submissions.hash(ofUsed: upload, byReport: id, in: access)
                else {
                    throw Problem.uploadUnavailable(upload.description)
                }
                return hash
            }
            return try db.submissions.repeatReceipt(id, Fingerprint(submission, photos: hashes), in: access)
        }
        let receipt =
            if let repeated { repeated } else {
                try await create(id, submission, ids.compactMap { fresh[$0] }, in: access, as: caller)
            }
        // Ignore a failure: the report is stored, and leftover uploads expire.
        try? await uploads.remove(Array(fresh.keys))
        return receipt
    }

    /// Submits a report that came through another system's protocol. It may have no photos.
    package func submit(
        _ submission: Submission, id: Report.ID, photos: [IncomingPhoto], to slug: String, as caller: Caller
    ) async throws -> Receipt {
        try await create(id, submission, photos, in: posterAccess(to: slug, as: caller), as: caller)
    }

    private func read(
        _ body: RequestBody, in access: ProjectAccess, from caller: Caller
    ) async throws -> MultipartSubmission {
        guard access.isVisitor else {
            return try await MultipartSubmission(
                reading: body, into: intake.folder, limits: intake.limits, allowingVideo: access.mayAttach)
        }
        let limits = intake.visitorLimits
        return try await limits.withReservedBytes(body.declaredLength, from: caller, in: store) {
            try await MultipartSubmission(
                reading: body, into: intake.folder, limits: limits.narrowing(intake.limits),
                maxBytes: limits.maxRequestBytes)
        }
    }

    private func posterAccess(to slug: String, as caller: Caller) async throws -> ProjectAccess {
        try await store.read { try $0.projects.find(slug, forPoster: caller) }
    }

    func unauthenticatedAccess(to slug: String, as caller: Caller) async throws -> ProjectAccess {
        let access = try? await store.read { try $0.projects.find(slug, for: caller) }
        guard let access, access.project.acceptsAnonymousReports else { throw Problem.signInRequired }
        try await store.write { try RateLimit.anonymous(caller).spend(in: $0, at: $1) }
        return access
    }

    private func repeatReceipt(
        _ id: Report.ID, _ sent: Fingerprint, in access: ProjectAccess
    ) async throws -> Receipt? {
        guard access.user == nil else {
            return try await store.read { try $0.submissions.repeatReceipt(id, sent, in: access) }
        }
        return try await store.write { try $0.submissions.anonymousReceipt(id, sent, in: access.project.slug, at: $1) }
    }

    private func uploadIDs(in draft: ReportDraft) throws -> [UploadID] {
        guard let names = draft.uploads, !names.isEmpty else {
            throw Problem.invalid("uploads", "must name at least one finished upload")
        }
        guard names.count <= intake.limits.maxPhotosPerReport else {
            throw Problem.tooManyPhotos(limit: intake.limits.maxPhotosPerReport)
        }
        let ids = try names.map { name in
            guard let id = UploadID(String(name.split(separator: "/").last ?? "")) else {
                throw Problem.uploadUnavailable(name)
            }
            return id
        }
        guard Set(ids).count == ids.count else { throw Problem.invalid("uploads", "must name each upload once") }
        return ids
    }

    /// - Parameter onInsert: Runs in the transaction that stores a new report, with its author's access.
    func create(
        _ id: Report.ID, _ submission: Submission, _ photos: [IncomingPhoto], in access: ProjectAccess,
        as caller: Caller, onInsert: (@Sendable (Connection, ProjectAccess, Timestamp) throws -> Void)? = nil
    ) async throws -> Receipt {
        try access.requireWithinPostingDates(at: store.clock())
        if access.isVisitor { try intake.visitorLimits.validate(photos) }
        let settings = access.project.settings
        if submission.purpose.requiresForm { try submission.content(under: settings).requireTitle(under: settings) }
        let answers = try await store.read { try $0.submissions.answers(for: submission, in: access) }
        if access.user != nil, let limit = access.limit(on: .posts) {
            try await store.write { try limit.spend(in: $0, at: $1) }
        }
        let accepted = try await videos.accept(photos, in: access)
        let report = NewReport(id: id, submission: submission, answers: answers, photos: accepted)
        let sent = Fingerprint(submission, photos: photos.map(\.file.hash))
        defer { jobs.wake() }
        return try await store.keep(accepted.flatMap(\.files)) { db, now in
            // Checked again, because a slow upload can outlast a membership.
            let slug = access.project.slug
            if caller.user == nil, let duplicate = try db.submissions.anonymousReceipt(id, sent, in: slug, at: now) {
                return duplicate
            }
            let isByTus = photos.contains { $0.upload != nil }
            // The uploads of someone with no role anywhere were counted when they began.
            if access.isVisitor, try !(isByTus && db.users.isVisitor(caller.signedIn())) {
                try intake.visitorLimits.spend(photos.byteCount, of: caller, in: db, at: now)
            }
            let anonymousSignIn =
                try caller.user == nil
                ? db.credentials.insertSignIn(for: db.users.insertAnonymousUser(at: now), at: now) : nil
            let access = try db.projects.join(
                db.projects.find(slug, forPoster: anonymousSignIn?.user ?? caller.signedIn()))
            if try db.submissions.insert(report, in: access, towns: towns, at: now) {
                try db.noteHandIn(for: caller, in: slug, at: now, report: id)
                try onInsert?(db, access, now)
                if !isByTus, !photos.isEmpty { try db.quotas.requireRoomForUploads(inProject: access.key, at: now) }
                return Receipt(
                    report: try db.reports.find(id, in: access), isRepeat: false, token: anonymousSignIn?.token)
            }
            guard let receipt = try db.submissions.repeatReceipt(id, sent, in: access) else {
                throw Problem.reportIDReused(id)
            }
            return receipt
        }
    }
}

/// The hashes that tell a repeated submission from a different report.
private struct Fingerprint: Sendable {
    let digest: SHA256Digest
    let photos: [SHA256Digest]

    init(_ submission: Submission, photos: [SHA256Digest]) {
        (digest, self.photos) = (submission.digest(withPhotos: photos), photos)
    }
}

extension SubmissionQueries {
    /// Returns the receipt for a repeated submission, or nil if the id is free.
    ///
    /// Throws if the id is taken by other content, or by someone else.
    fileprivate func repeatReceipt(
        _ id: Report.ID, _ sent: Fingerprint, in access: ProjectAccess
    ) throws -> Submissions.Receipt? {
        let isSame = try db.rows(
            "SELECT submission_digest, author_id FROM reports WHERE project_key = \(access.key) AND id = \(id)"
        ) { row in
            let (digest, author): (SHA256Digest, User.ID?) = try (row["submission_digest"], row["author_id"])
            return digest == sent.digest && author == access.user?.id
        }
        guard let isSame = isSame.first else { return nil }
        guard isSame else { throw Problem.reportIDReused(id) }
        let report = try db.bin.erasedReport(id, photos: sent.photos, in: access) ?? db.reports.find(id, in: access)
        return Submissions.Receipt(report: report, isRepeat: true)
    }

    /// Like `repeatReceipt`, for an unauthenticated caller. A matching digest proves authorship, because only the
    /// sender of an anonymous report has its original photos.
    fileprivate func anonymousReceipt(
        _ id: Report.ID, _ sent: Fingerprint, in slug: String, at now: Timestamp
    ) throws -> Submissions.Receipt? {
        let unauthenticated = try db.projects.find(slug, seenBy: nil)
        let authorID: SQL = "SELECT author_id FROM reports WHERE project_key = \(unauthenticated.key) AND id = \(id)"
        guard let author = try db.users.find(where: "is_anonymous = \(true) AND id = (\(authorID))") else {
            return try repeatReceipt(id, sent, in: unauthenticated)
        }
        var receipt = try repeatReceipt(id, sent, in: db.projects.find(slug, seenBy: author))
        receipt?.token = try db.credentials.insertSignIn(for: author, at: now).token
        return receipt
    }

    fileprivate func hash(
        ofUsed upload: UploadID, byReport id: Report.ID, in access: ProjectAccess
    ) throws -> SHA256Digest? {
        try db.value(
            """
            SELECT \(SQL.sentHash) FROM photos JOIN reports ON key = report_key
            WHERE project_key = \(access.key) AND reports.id = \(id) AND upload_id = \(upload)
            """)
    }
}
