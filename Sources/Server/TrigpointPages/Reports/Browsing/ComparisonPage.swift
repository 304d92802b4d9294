import HTML
import TrigpointAPI
import TrigpointCommon
import TrigpointRoutes
import TrigpointServices

extension Pages {
    package static let compare: PathTemplate = "\(prefix: project)/compare"
}

extension PageRoutes {
    /// Adds the before-and-after page, which overlays two photos, from one report or two, with a slider between them.
    mutating func addComparisonPage(_ services: Services) {
        addScreen(Pages.compare) { context, _ in
            let project = try await services.projects.project(context.slug, as: context.caller)
            guard let selection = try context.query(.reports), selection.ids.count <= 2 else {
                throw Problem.invalid(Parameter.reports.name, "must be the ids of one or two reports")
            }
            let reports = try await services.reports.reports(selected: selection, in: context.slug, as: context.caller)
                .sorted { $0.localTime(in: project).description < $1.localTime(in: project).description }
            return try Comparison(
                project: project, selection: selection, before: Side(reports[0], choice: .before, context),
                after: Side(reports[reports.count - 1], choice: .after, context, startsWithLast: reports.count == 1)
            ).screen
        } onSubmit: { context, form in
            _ = try await services.projects.project(context.slug, as: context.caller, needing: .reviewer)
            let id: Report.ID = try form.required("report")
            var edit = ReportEdit()
            edit.before = form["before"]
            _ = try await services.editor.edit(id, in: context.slug, edit, as: context.caller)
            return .redirect(
                to: Pages.report.filled(
                    with: Argument(.project, try context.slug), Argument(.report, id), Argument(.notice, .saved)))
        }
    }
}

/// Renders two pictures, one over the other, with a line that slides between them.
func comparisonSlider(@HTMLBuilder pictures: () -> HTML) -> HTML {
    Tag.div("comparison", .data("comparison")) {
        pictures()
        Tag.input(.type("range"), .aria("label", localized("How much of the earlier photo is shown")))
        Tag.span("comparison-line")
    }
}

extension Parameter<Photo.ID> {
    fileprivate static let before = Self("before", "Which of the earlier report's photos to show.")
    fileprivate static let after = Self("after", "Which of the later report's photos to show.")
}

private struct Side {
    let report: Report
    let choice: Parameter<Photo.ID>
    let photo: Photo

    init(_ report: Report, choice: Parameter<Photo.ID>, _ context: PageContext, startsWithLast: Bool = false)
        throws(Problem)
    {
        let id = try context.query(choice) ?? (startsWithLast ? report.photos.last : report.photos.first)?.id
        guard let photo = report.photos.first(where: { $0.id == id }) else {
            throw .notFound("The report \(report.headline.quoted) has no such photo.")
        }
        (self.report, self.choice, self.photo) = (report, choice, photo)
    }

    var name: String { choice.name.asLabel.translatedWord }
}

private struct Comparison {
    let project: Project
    let selection: ReportSelection
    let before: Side
    let after: Side

    var screen: Screen {
        Screen(localized("Before and after"), .wide, in: (project, .reports)) {
            pageHeading(
                localized("Before and after"), lead: localized("Drag the line, or move it with the arrow keys."))
            comparisonSlider {
                for side in [before, after] {
                    Tag.img(
                        .src(side.photo.previewURL), .alt("\(side.name): \(side.report.headline)"),
                        .width(side.photo.width), .height(side.photo.height))
                }

            }
            Tag.div("comparison-sides") {
                caption(before, other: after)
                caption(after, other: before)
            }
            if project.grants(.reviewer), before.report.id != after.report.id,
                after.photo.id == after.report.photos.first?.id
            {
                pairingForm
            }
        }
    }

    private var pairingForm: HTML {
        let isKept = after.report.before == before.photo.id
        let form = Form(values: [
            "report": after.report.id.description, "before": isKept ? "" : before.photo.id.description,
        ])
        return form.post(
            to: Pages.compare.url(project),
            button: isKept
                ? localized("Take this pair out of clients’ galleries")
                : localized("Show this pair in clients’ galleries"),
            style: ""
        ) {
            form.hidden("report")
            form.hidden("before")
        }
    }

    private func caption(_ side: Side, other: Side) -> HTML {
        Tag.section {
            Tag.h2 { side.name }
            Tag.a(.href(Pages.report.url(project, Argument(.report, side.report.id)))) { side.report.headline }
            Tag.small { side.report.readableTime(in: project) }
            if side.report.photos.count > 1 {
                Tag.nav(.aria("label", localized("\(side.name): photos"))) {
                    for (number, photo) in zip(1..., side.report.photos) {
                        let url = Pages.compare.url(
                            project, Argument(.reports, selection), Argument(side.choice, photo.id),
                            Argument(other.choice, other.photo.id))
                        Tag.a("photo-frame", .href(url), .aria("current", photo.id == side.photo.id ? "true" : nil)) {
                            Tag.img(.src(photo.thumbnailURL), .alt(localized("Photo \(number)")))
                        }
                    }
                }
            }
        }
    }
}
