import Cryptography
import Database
import Imaging
import TrigpointAPI
import TrigpointCommon
import TrigpointStore

/// A submission that has passed every check.
package struct NewReport: Sendable {
    package let id: Report.ID
    let submission: Submission
    let answers: FormAnswers
    let photos: [ArrivedPhoto]
    let digest: SHA256Digest

    package init(id: Report.ID, submission: Submission, answers: FormAnswers, photos: [AcceptedPhoto]) {
        (self.id, self.submission, self.answers) = (id, submission, answers)
        var captures = submission.captures[...]
        self.photos = photos.map { ArrivedPhoto($0, capture: captures.popFirst()) }
        digest = submission.digest(withPhotos: photos.map(\.sentHash))
    }

    /// Returns the content with its chosen position, and a capture record for each photo.
    fileprivate func resolved(in access: ProjectAccess, towns: Gazetteer, at now: Timestamp) -> (
        content: ReportContent, records: [CaptureRecord]
    ) {
        let project = access.project
        var sidecars = submission.sidecars[...]
        var records = photos.map { $0.record(sidecar: sidecars.popFirst(), in: access, towns: towns, at: now) }
        var content = submission.content(under: project.settings)
        if let chosen = submission.position(among: records) { (content.position, content.positionSource) = chosen }
        for index in records.indices {
            photos[index].noteSending(
                in: &records[index], clockError: submission.clockError,
                isPositionManual: content.positionSource == .manual, under: project)
        }
        return (content, records)
    }
}

extension Connection {
    package var submissions: SubmissionQueries { SubmissionQueries(db: self) }
}

/// The queries for new reports.
package struct SubmissionQueries {
    let db: Connection

    package func answers(for submission: Submission, in access: ProjectAccess) throws -> FormAnswers {
        if let subject = submission.after { _ = try db.afterPhotos.keyOfSubject(subject, in: access) }
        guard submission.purpose.requiresForm else {
            return try db.forms.uncheckedAnswers(submission.content.fields, in: access)
        }
        return try db.forms.answers(
            to: submission.form, version: submission.formVersion, submission.givenFields, in: access)
    }

    /// Inserts a report with its photos. Returns false if its id is taken.
    package func insert(_ report: NewReport, in access: ProjectAccess, towns: Gazetteer, at now: Timestamp) throws
        -> Bool
    {
        let project = access.project
        var (content, records) = report.resolved(in: access, towns: towns, at: now)
        if content.position == nil,
            let position = try content.place.flatMap({ try db.places.positionOfPlace($0, in: access) })
        {
            (content.position, content.positionSource) = (position, .manual)
        }
        if access.isVisitor || report.submission.isFromThePublic {
            try db.boundaries.require(content.position, isInside: access)
        }
        let isPending = access.needsApproval || report.submission.isFromThePublic && project.has(.approval)
        let subject = report.submission.after
        let submitted = ReportWriter.Submitted(
            id: report.id, digest: report.digest, answers: report.answers,
            timed: records.first { $0.takenLocal != nil }, withheld: isPending ? .pending : nil,
            awaitsRelease: access.holdsNewReport(isAfterPhotos: subject != nil))
        // The sender may not know of a caption, so the public must not get it before someone has read it.
        if content.description.isEmpty, !project.isPublic || isPending || submitted.awaitsRelease {
            content.description = records.compactMap(\.caption).first ?? ""
        }
        let key = try db.reportWriter.insert(submitted, in: access, at: now) { key in
            let deviceName = try insertPhotos(of: report, with: records, under: key, in: access, at: now)
            let facts = AutomaticFacts(
                position: content.position, records: records, deviceName: deviceName, author: access.user)
            content.fields = facts.filling(report.answers.values, of: report.answers.form)
            let link = try subject.map { ReportChange.afterPhotos(of: try db.afterPhotos.keyOfSubject($0, in: access)) }
            let ofJob: [ReportChange] =
                access.grants(.contributor) ? [.shot(report.submission.shot), .before(report.submission.before)] : []
            let other: [ReportChange] = link.map { [$0] } ?? (project.handlesReports ? [.numbered] : [])
            return [.content(content, towns: towns)] + ofJob + other
        }
        guard let key else { return false }
        try db.entrants.requireWithinLimit(in: access)
        try db.terms.accept(report.submission.terms, in: access, at: now)

        if submitted.awaitsRelease { try db.moderation.alertReviewersToRelease(in: access, at: now) }
        try db.statistics.countActivity(in: access, at: now, posts: 1)
        try db.events.emit(.reportCreated, in: access, at: now, report: report.id)
        if let subject {
            try db.afterPhotos.closeAsReviewer(
                subject, withAfterPhotos: key, insisting: report.submission.closesAtOnce, in: access, at: now)
        }
        return true
    }

    /// Stores a new report's photos. Returns the name of the first enrolled device that signed one.
    private func insertPhotos(
        of report: NewReport, with records: [CaptureRecord], under key: ReportKey, in access: ProjectAccess,
        at now: Timestamp
    ) throws -> String? {

        var deviceName: String?
        for (ordinal, (photo, record)) in zip(report.photos, records).enumerated() {
            let device = try insert(
                photo, record, status: report.submission.photoStatus, as: ordinal, of: key, in: access, at: now)
            if deviceName == nil, let device {
                deviceName = try db.value("SELECT name FROM devices WHERE id = \(device)")
            }
        }
        for (ordinal, var retouch) in report.submission.retouches.enumerated() {
            // Drop the look instead of refusing: the owner may have switched looks off while the photo was queued.
            if !access.project.allowsLooks { retouch.look = nil }
            try db.photos.setRetouch(retouch, ofPhotoWhere: "report_key = \(key) AND ordinal = \(ordinal)")
        }
        for (ordinal, marks) in report.submission.marks.enumerated() where !marks.isEmpty && access.grants(.contributor)
        {
            guard
                let photo: Photo.ID = try db.value(
                    "SELECT id FROM photos WHERE report_key = \(key) AND ordinal = \(ordinal)")
            else { continue }
            _ = try db.annotations.replace(Annotations(), of: photo, with: marks, in: access, at: now)
        }
        return deviceName
    }
}
