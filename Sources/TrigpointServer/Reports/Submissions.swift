import Cryptography
import Database
import HTTPServer
import TrigpointAPI

/// Takes in new reports. When one of these functions returns, the photos are synced and the report is committed.
///
/// Submitting again under the same id succeeds and changes nothing, even after an edit or a deletion.
struct Submissions: Sendable {
    struct Receipt: Sendable {
        let report: Report
        let isRepeat: Bool
    }

    let store: Store
    let intake: PhotoIntake
    let uploads: Uploads
    let towns: Gazetteer
    let jobs: JobQueue

    /// A report and its photos in one multipart body, which is not read unless the caller may submit.
    func submit(form body: RequestBody, to slug: String, as caller: Caller) async throws -> Receipt {
        let access = try await posterAccess(to: slug, as: caller)
        let arrival = store.clock()
        let form = try await MultipartSubmission(reading: body, into: intake.folder, limits: intake.limits)
        let id = form.draft.id ?? Report.ID()
        let submission = try Submission(form.draft, photoCount: form.photos.count, arrival: arrival)
        let digest = submission.digest(withPhotos: form.photos.map(\.file.hash))
        if form.draft.id != nil, let receipt = try await store.read({ try $0.repeatReceipt(id, digest, in: access) }) {
            return receipt
        }
        return try await create(id, submission, form.photos, in: access, as: caller)
    }

    /// A report whose photos are finished uploads, which it uses up.
    func submit(_ draft: ReportDraft, id: Report.ID, to slug: String, as caller: Caller) async throws -> Receipt {
        let access = try await posterAccess(to: slug, as: caller)
        guard draft.id ?? id == id else { throw Problem.invalid("id", "must be the same as in the address") }
        let ids = try uploadIDs(in: draft)
        let submission = try Submission(draft, photoCount: ids.count, arrival: store.clock())

        var fresh: [UploadID: IncomingPhoto] = [:]
        for upload in ids { fresh[upload] = try await uploads.assemble(upload, of: caller.signedIn()) }
        // Asked after the uploads were looked for: any that a twin of this request used up are in its report by now.
        let repeated = try await store.read { [fresh] db in
            let hashes = try ids.map { upload in
                guard let hash = try fresh[upload]?.file.hash ?? db.hash(ofUsed: upload, byReport: id, in: access)
                else {
                    throw Problem.uploadUnavailable(upload.description)
                }
                return hash
            }
            return try db.repeatReceipt(id, submission.digest(withPhotos: hashes), in: access)
        }
        let receipt =
            if let repeated { repeated } else {
                try await create(id, submission, ids.compactMap { fresh[$0] }, in: access, as: caller)
            }
        // The report is safe either way, and uploads that stay will expire.
        try? await uploads.remove(Array(fresh.keys))
        return receipt
    }

    private func posterAccess(to slug: String, as caller: Caller) async throws -> ProjectAccess {
        try await store.read { try $0.project(slug, forPoster: caller) }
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

    private func create(
        _ id: Report.ID, _ submission: Submission, _ photos: [IncomingPhoto], in access: ProjectAccess,
        as caller: Caller
    ) async throws -> Receipt {
        try access.requireOpenSeason(at: store.clock())
        try submission.content.requireTitle(under: access.project.settings)
        let answers = try await store.read { db in
            try db.answers(to: submission.form, version: submission.formVersion, submission.givenFields, in: access)
        }
        if let limit = access.limit(on: .posts) { try await store.write { try limit.spend(in: $0, at: $1) } }
        let report = NewReport(
            id: id, submission: submission, answers: answers, photos: try await intake.accept(photos))
        defer { jobs.wake() }
        return try await store.write { db, now in
            // Checked again, because a slow upload can outlast a membership.
            let access = try db.join(db.project(access.project.slug, forPoster: caller))
            if try db.insert(report, in: access, towns: towns, at: now) {
                return Receipt(report: try db.report(id, in: access), isRepeat: false)
            }
            guard let receipt = try db.repeatReceipt(id, report.digest, in: access) else {
                throw Problem.reportIDReused(id)
            }
            return receipt
        }
    }
}

extension Connection {
    /// Nil when the id is free. Throws when it is taken by other content, or by someone else.
    fileprivate func repeatReceipt(_ id: Report.ID, _ digest: SHA256Digest, in access: ProjectAccess) throws
        -> Submissions.Receipt?
    {
        let isSame = try rows(
            "SELECT submission_digest, author_id FROM reports WHERE project_key = \(access.key) AND id = \(id)"
        ) { row in try (row.next(SHA256Digest.self), row.next(User.ID?.self)) == (digest, access.user?.id) }
        guard let isSame = isSame.first else { return nil }
        guard isSame else { throw Problem.reportIDReused(id) }
        return Submissions.Receipt(report: try report(id, in: access), isRepeat: true)
    }

    fileprivate func hash(ofUsed upload: UploadID, byReport id: Report.ID, in access: ProjectAccess) throws
        -> SHA256Digest?
    {
        try value(
            """
            SELECT sha256 FROM photos JOIN reports ON key = report_key
            WHERE project_key = \(access.key) AND reports.id = \(id) AND upload_id = \(upload)
            """)
    }
}
