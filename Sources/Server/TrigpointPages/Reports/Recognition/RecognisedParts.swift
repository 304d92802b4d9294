import HTML
import TrigpointAPI
import TrigpointCommon
import TrigpointRoutes
import TrigpointServices

/// What a report's page shows members of the models' work.
struct RecognisedParts {
    private let detail: ReportDetail
    private let recognised: Recognised?

    init(_ detail: ReportDetail, _ context: PageContext, _ services: Services) async throws {
        self.detail = detail
        recognised =
            detail.project.grants(.viewer)
            ? try await services.recognitions.recognised(in: detail.report.id, in: context.slug, as: context.caller)
            : nil
    }

    func writing(in photo: Photo) -> Fact? {
        Fact(
            localized("Writing"), found(in: photo)?.writing.joined(separator: " · "),
            source: localized("read by machine"))
    }

    @HTMLBuilder func moreLike(_ photo: Photo) -> HTML {
        if found(in: photo)?.isSearchable == true {
            Tag.a("button", .href(Pages.project.url(detail.project, Argument(.like, photo.id)))) {
                localized("More like this")
            }
        }
    }

    @HTMLBuilder var suggestions: HTML {
        for field in detail.form.fields {
            if let value = recognised?.suggestions[field.key] {
                let url = Pages.confirmSuggestion.url(detail.project, Argument(.report, detail.report.id))
                let form = Form(values: ["field": field.key, "value": value, "version": String(detail.report.version)])
                Tag.form("callout release-notice", .method("post"), .action(url)) {
                    for name in ["field", "value", "version"] { form.hidden(name) }
                    Tag.p { localized("From the picture, \(field.shownTitle) may be \(value.quoted).") }
                    Tag.button("button") { localized("Use \(value.quoted)") }
                }
            }
        }
    }

    private func found(in photo: Photo) -> RecognisedPhoto? { recognised?.photos.first { $0.id == photo.id } }
}
