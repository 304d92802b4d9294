import HTML
import Imaging
import TrigpointAPI
import TrigpointCommon
import TrigpointServices

/// The parts of a report's page about its clean-up, its duplicates and similar reports nearby.
struct CleanUpParts {
    private let project: Project
    private let report: Report
    private var duplicates: [Report] = []
    private var similar: [MapReport] = []

    init(_ report: Report, in project: Project, _ context: PageContext, _ services: Services) async throws {
        (self.project, self.report) = (project, report)
        guard project.has(.cleanUps) else { return }
        duplicates = try await services.merging.duplicates(of: report.id, in: project.slug, as: context.caller)
        guard isOpen, project.grants(.reviewer), let position = report.position else { return }
        similar = try await services.sightings.similar(to: position, in: project.slug, as: context.caller).filter {
            $0.id != report.id
        }
    }

    private var isOpen: Bool {
        project.settings.isOpen(report.status) && report.deletedAt == nil && report.after == nil
    }

    private func url(_ id: Report.ID) -> String { Pages.report.url(project, Argument(.report, id)) }

    @HTMLBuilder var lead: HTML {
        if let subject = report.after {
            Tag.p("callout") {
                localized("These are the “after” photos of another report.")
                " "
                Tag.a(.href(url(subject))) { localized("Open that report") }
            }
        }
        if let original = report.duplicateOf {
            Tag.p("callout") {
                localized("This had been reported already. ")
                Tag.a(.href(url(original))) { localized("Follow the first report.") }
            }
        }
        if let after = report.afterPhotos {
            Tag.div("before-after") {
                for photo in report.photos.prefix(1) { figure(photo, localized("Before"), at: report.createdAt) }
                for photo in after { figure(photo, localized("After"), at: report.cleanedAt) }
            }
        }
    }

    var facts: [Fact?] {
        [
            Fact(
                localized("Cleaned"), report.cleanedAt?.readable(in: project),
                source: report.cleanedAt.map { localized("after \(($0 - report.createdAt).readable)") }),
            Fact(
                localized("Also seen by"),
                report.sightings.map { $0 == 1 ? localized("1 other person") : localized("\($0) other people") },
                source: report.lastSeenAt.map { localized("last on \($0.readable(in: project))") }),
        ]
    }

    @HTMLBuilder var panels: HTML {
        if project.has(.cleanUps), project.grants(.reviewer), report.after == nil, report.deletedAt == nil,
            isOpen || report.cleanedAt != nil && report.afterPhotos == nil
        {
            panel(localized("Clean-up")) { tools }
        }
        if !duplicates.isEmpty {
            panel(localized("Merged into this one")) {
                links(duplicates.map { ($0.id, $0.photos.first?.thumbnailURL) })
            }
        }
        if !similar.isEmpty {
            panel(localized("Open within \(Int(MapReport.sameSpotM)) m")) {
                links(similar.map { ($0.id, $0.thumbnailURL) })
                let all = Argument(.reports, ReportSelection([report.id] + similar.map(\.id)))
                Tag.div("actions") { Tag.a("button", .href(Pages.merge.url(project, all))) { localized("Merge them") } }
            }
        }
    }

    @HTMLBuilder private var tools: HTML {
        Tag.form(
            "form", .method("post"), .action(Pages.afterPhoto.url(project, Argument(.report, report.id))),
            .encoding("multipart/form-data")
        ) {
            Form().field(
                "photo", localized("“After” photo"),
                help: localized("It is shown beside the first, and the reporter is told.")
            ) {
                Tag.input($0 + [.type("file"), .accept(PictureFormat.pickerTypes), .required()])
            }
            Tag.div("actions") {
                Tag.button("button primary") { isOpen ? localized("Close as cleaned") : localized("Add the photo") }
                if isOpen, project.canSendCrews, project.settings.meaning(of: report.status) == .open {
                    Tag.a(
                        "button", .href(Pages.newRound.url(project, Argument(.reports, ReportSelection([report.id]))))
                    ) { localized("Send a crew") }
                }
            }
        }
    }

    private func figure(_ photo: Photo, _ label: String, at time: Timestamp?) -> HTML {
        Tag.figure {
            Tag.img(
                .src(photo.previewURL), .alt("\(label): \(report.headline)"), .width(photo.width), .height(photo.height)
            )
            Tag.figcaption {
                Tag.strong { label }
                Tag.small { time?.readable(in: project) ?? "" }
            }
        }
    }

    private func links(_ reports: [(id: Report.ID, thumbnail: String?)]) -> HTML {
        Tag.div("report-links") {
            for (number, (id, thumbnail)) in zip(1..., reports) {
                Tag.a("photo-frame", .href(url(id)), .aria("label", localized("Open report \(number)"))) {
                    if let thumbnail { Tag.img(.src(thumbnail), .alt(""), .loading("lazy")) }
                }
            }
        }
    }
}
