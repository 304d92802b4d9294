import Database
import TrigpointAPI
import TrigpointCommon

/// An accepted photo, with the capture that came with it.
struct ArrivedPhoto: Sendable {
    let accepted: AcceptedPhoto
    let capture: CheckedCapture?

    init(_ accepted: AcceptedPhoto, capture: SignedCapture?) {
        (self.accepted, self.capture) = (accepted, capture.map { CheckedCapture($0, of: accepted.sentHash) })
    }

    func record(sidecar: SidecarFacts?, in access: ProjectAccess, towns: Gazetteer, at now: Timestamp) -> CaptureRecord
    {
        var record = CaptureRecord(
            of: accepted, sidecar: sidecar, project: access.project, author: access.user, towns: towns, at: now)
        if let claims = capture?.claims { record.applyClaims(claims, in: access.project.zone) }
        return record
    }

    /// Adds what depends on the report and on the request.
    func noteSending(
        in record: inout CaptureRecord, clockError: Int?, isPositionManual: Bool, under project: ProjectRecord
    ) {
        guard capture != nil else { return }
        record.clockErrorS = clockError
        record.noteBreaches(of: project.settings.capture, isPositionManual: isPositionManual)
    }
}

extension SubmissionQueries {
    /// Stores a photo with the verdict on its signature. Returns the enrolled device that signed it.
    ///
    /// - Parameter status: Replaces the verdict's status.
    @discardableResult
    func insert(
        _ photo: ArrivedPhoto, _ record: CaptureRecord, status: PhotoSignature.Status? = nil, as ordinal: Int,
        of key: ReportKey, in access: ProjectAccess, at now: Timestamp
    ) throws -> Device.ID? {
        var record = record
        // A picked file is older than the moment at which it was picked.
        if let claims = photo.capture?.claims, claims.method == .taken {
            record.notBefore = try TimeTokens.notBefore(claims, db)
        }
        var verdict = try photo.capture?.verdict(in: access, db) ?? SignatureVerdict()
        verdict.status = status ?? verdict.status
        try db.photos.insert(photo.accepted, capture: record, verdict: verdict, ordinal: ordinal, report: key, at: now)
        return verdict.device
    }
}
