import HTML
import TrigpointAPI
import TrigpointCommon
import TrigpointServices

/// What members and the author see under a photo: any warnings, and one line that opens its record and its downloads.
struct PhotoCaption {
    let photo: Photo
    let number: Int
    let detail: ReportDetail
    let findings: [Finding]
    let recognised: RecognisedParts

    private var project: Project { detail.project }
    private var facts: CaptureFacts? {
        photo.capture.map { CaptureFacts(capture: $0, arrival: detail.report.createdAt) }
    }

    @HTMLBuilder var html: HTML {
        if let original = photo.video?.url ?? photo.originalURL {
            Tag.figcaption {
                if !project.has(.feed) { for warning in facts?.warnings ?? [] { Tag.p("callout") { warning } } }
                findingList(findings, in: project)
                Tag.details("photo-record") {
                    Tag.summary(.data("status", photo.signature?.status.description)) { summary }
                    Tag.div {
                        Tag.h2 { photo.sentFileName ?? localized("Photo \(number)") }
                        if let signature = photo.signature {
                            SignatureNote(signature: signature, method: photo.capture?.method).html
                        }
                        factList(
                            (facts?.all ?? []) + photo.fileFacts + [recognised.writing(in: photo)].compactMap(\.self))
                    }
                }
                downloads(original: original)
            }
        }
    }

    private var summary: String {
        switch photo.signature?.status {
        case .invalid?, .revoked?: localized("Verification failed")
        // Nobody asks a neighbour for proof.
        case _ where project.has(.feed): localized("Photo details")
        case .valid? where photo.capture?.method == .taken: localized("Verified: unchanged since it was taken")
        case .valid?: localized("Partly verified: unchanged since it was picked from the phone’s files")
        default: localized("Not verified")
        }
    }

    private func downloads(original: String) -> HTML {
        let id = Argument(.photo, photo.id)
        return Tag.div("actions") {
            Tag.a("button", .href(original), .download(photo.sentFileName ?? "")) { localized("Download original") }
            if !project.has(.feed) {
                if detail.report.deletedAt == nil { Tag.a("button", .href(project.exportURL(.pdf, id))) { "PDF" } }
                if project.grants(.viewer) {
                    let stamped = API.photoCopy.path.url(project, id, Argument(.stamp, true), Argument(.marks, true))
                    Tag.a("button", .href(stamped)) {
                        photo.video == nil ? localized("Stamped copy") : localized("Stamped still")
                    }
                }
            }
            recognised.moreLike(photo)
        }
    }
}
