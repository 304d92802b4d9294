import TrigpointAPI
import TrigpointCommon

/// A validated submission, without its id and its photos.
package struct Submission: Sendable {
    let content: ReportContent
    /// The title to use if one is required and missing. It is not in the digest, so a repeat is still recognised after
    /// the project changes that rule.
    let fallbackTitle: String
    let form: String?
    let formVersion: Int?
    /// The submitted values, including blank ones, which a default must not fill.
    let givenFields: [String: FieldValue]
    let prefersPhotoPosition: Bool
    /// Whether the report takes no position from its photos. Every project accepts this, because a phone also sets it
    /// when it could not show its user a position.
    let isWithoutPosition: Bool
    let after: Report.ID?
    let shot: String?
    let before: Photo.ID?
    /// Empty, or one list for each photo.
    let marks: [[Mark]]
    /// Whether a reviewer's "after" photos close the report even if it is their own task.
    var closesAtOnce = false
    package var purpose: ReportPurpose
    /// Whether it is relayed for someone else. In a project with approval it then waits, whatever the sender's role.
    package var isFromThePublic = false
    /// The result of another system's own check of the photos. It replaces the signature status.
    package var photoStatus: PhotoSignature.Status?
    /// Empty, or one for each photo.
    let captures: [SignedCapture]
    /// Empty, or one for each photo.
    let retouches: [Retouch]
    /// Empty, or one for each photo.
    let sidecars: [SidecarFacts]
    /// How many seconds the device's clock is ahead of the server's.
    let clockError: Int?
    /// The version of the project's terms that the sender has accepted.
    let terms: Int?

    /// - Parameter arrival: When the request began, so that a slow upload is not mistaken for a slow clock.
    package init(_ draft: ReportDraft, photoCount: Int, arrival: Timestamp) throws {
        content = try ReportContent(draft)
        fallbackTitle = draft.fallbackTitle?.asLine(maxLength: TextLimit.title) ?? ""
        purpose = ReportPurpose(isAfterAnother: draft.after != nil)
        (form, formVersion) = (draft.form, draft.formVersion)
        givenFields = (draft.fields ?? [:]).mapValues { _ in .text("") }.merging(content.fields) { $1 }
        prefersPhotoPosition = draft.prefersPhotoPosition ?? false
        isWithoutPosition = draft.withoutPosition ?? false
        guard !isWithoutPosition || content.position == nil else {
            throw Problem.invalid("without_position", "must not be true when latitude and longitude are given")
        }
        (captures, after, terms) = (draft.captures ?? [], draft.after, draft.terms)
        clockError = draft.sentAt.map { Int(clamping: ($0 - arrival).components.seconds) }
        retouches = try (draft.retouches ?? []).map { try $0.validated(as: "retouches") }
        guard retouches.isEmpty || retouches.count == photoCount else {
            throw Problem.invalid("retouches", "must have one entry for each photo, in their order")
        }
        (shot, before) = (draft.shot?.asLine(maxLength: SiteJob.maxShotLength).nonEmpty, draft.before)
        marks = try (draft.marks ?? []).map { try $0.validated() }
        guard marks.isEmpty || marks.count == photoCount else {
            throw Problem.invalid("marks", "must have one entry for each photo, in their order")
        }
        sidecars = try (draft.sidecars ?? []).map { try $0.validated() }
        guard sidecars.isEmpty || sidecars.count == photoCount else {
            throw Problem.invalid("sidecars", "must have one entry for each photo, in their order")
        }
        guard captures.isEmpty || captures.count == photoCount else {
            throw Problem.invalid("captures", "must have one entry for each photo, in their order")
        }
    }

    func content(under settings: ProjectSettings) -> ReportContent {
        var content = content
        if settings.isMissing(title: content.title) { content.title = fallbackTitle }
        return content
    }
}
