import TrigpointAPI
import TrigpointCommon

/// All of a submission but its id and its photos.
package struct Submission: Sendable {
    let content: ReportContent
    /// No part of the digest, so a repeat stays one when the project changes its mind about titles.
    let fallbackTitle: String
    let form: String?
    let formVersion: Int?
    /// With the blank ones, which a default must not fill.
    let givenFields: [String: FieldValue]
    let prefersPhotoPosition: Bool
    /// Taken in every project: a phone also says so when it could show its user no position.
    let isWithoutPosition: Bool
    let after: Report.ID?
    /// Whether a reviewer's "after" photos close the report even if it is their own task.
    var closesAtOnce = false
    package var purpose: ReportPurpose
    /// Passed on for someone else, so it waits for approval whatever the role of its sender.
    package var isFromThePublic = false
    /// What another system's own check made of its photos, in place of a signature's.
    package var photoStatus: PhotoSignature.Status?
    /// None, or one for each photo.
    let captures: [SignedCapture]
    /// None, or one for each photo.
    let retouches: [Retouch]
    /// How many seconds the device's clock is ahead of the server's.
    let clockError: Int?

    /// - Parameter arrival: When the request began, so that a slow upload does not pass for a slow clock.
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
        (captures, after) = (draft.captures ?? [], draft.after)
        clockError = draft.sentAt.map { Int(clamping: ($0 - arrival).components.seconds) }
        retouches = try (draft.retouches ?? []).map { try $0.validated(as: "retouches") }
        guard retouches.isEmpty || retouches.count == photoCount else {
            throw Problem.invalid("retouches", "must have one entry for each photo, in their order")
        }
        guard captures.isEmpty || captures.count == photoCount else {
            throw Problem.invalid("captures", "must have one entry for each photo, in their order")
        }
    }

    func content(under settings: ProjectSettings) -> ReportContent {
        var content = content
        if settings.misses(title: content.title) { content.title = fallbackTitle }
        return content
    }
}
