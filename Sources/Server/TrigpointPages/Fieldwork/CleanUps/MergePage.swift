import HTML
import TrigpointAPI
import TrigpointCommon
import TrigpointRoutes
import TrigpointServices

extension PageRoutes {
    mutating func addMergePage(_ services: Services) {
        addScreen(Pages.merge) { context, form in
            let project = try await services.projects.project(context.slug, as: context.caller, needing: .reviewer)
            let reports = try await services.reports.reports(
                selected: context.selection, in: context.slug, as: context.caller)
            return mergeScreen(
                reports.sorted { $0.createdAt < $1.createdAt }, in: project, form, next: try context.query(.next))
        } onSubmit: { context, form in
            let kept: Report.ID = try form.required("kept")
            let others = Merger(reports: try context.selection.ids.filter { $0 != kept })
            _ = try await services.merging.merge(others, into: kept, in: context.slug, as: context.caller)
            return .redirect(
                to: try context.query(.next).map(safeRedirectPath) ?? context.url(Pages.project) + "/reports/\(kept)")
        }
    }
}

private func mergeScreen(_ reports: [Report], in project: Project, _ sent: Form, next: String?) -> Screen {
    let form = sent.prefilled(["kept": reports.first?.id.description ?? ""])
    func choice(_ report: Report) -> HTML {
        let distance = reports.first?.position.flatMap { report.position?.distance(to: $0) }
        let place =
            report.id == reports.first?.id
            ? localized("the first") : distance.map { localized("\($0.asDistance) from the first") }
        return Tag.label("choice") {
            Tag.input(
                .type("radio"), .name("kept"), .value(report.id.description),
                .checked(form["kept"] == report.id.description))
            Tag.strong {
                [report.reference.map(String.init), report.headline].compactMap(\.self).joined(separator: " · ")
            }
            Tag.span { report.properties.description.asLine(maxLength: 120) }
            Tag.small {
                [report.status.asLabel.translatedWord, report.createdAt.readable(in: project), place].compactMap(\.self)
                    .joined(
                        separator: " · ")
            }
            if let photo = report.photos.first { Tag.img(.src(photo.thumbnailURL), .alt(""), .loading("lazy")) }
        }
    }
    return Screen(localized("Merge reports"), in: (project, .reports)) {
        pageHeading(
            localized("Merge reports"),
            lead:
                localized(
                    "The others are marked as duplicates and keep their photos. Their authors hear when this one is cleaned."
                )
        )
        Tag.div("panel") {
            form.post(
                to: Pages.merge.url(
                    project, Argument(.reports, ReportSelection(reports.map(\.id))), Argument(.next, next)),
                button: localized("Merge")
            ) {
                Tag.fieldset("choices merge-choices") {
                    Tag.legend { localized("Which one stays?") }
                    for report in reports { choice(report) }
                }
            }
        }
    }
}
