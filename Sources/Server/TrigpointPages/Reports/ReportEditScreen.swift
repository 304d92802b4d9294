import HTML
import TrigpointAPI
import TrigpointCommon
import TrigpointRoutes
import TrigpointServices

struct ReportEditScreen {
    let report: Report
    private let project: Project
    private let sent: Form
    private let values: ReportValues
    private let mayMove: Bool

    init(_ context: PageContext, sent: Form, _ services: Services) async throws {
        let (project, report) = try await services.editor.editable(
            context.path(.report), in: context.slug, as: context.caller)
        (self.project, self.report, self.sent) = (project, report, sent)
        mayMove = project.lets(context.caller.user, move: report)
        values = try await ReportValues(
            of: report, describedBy: services.forms.form(describing: report, in: project.slug, as: context.caller),
            among: services.forms.forms(of: project.slug, as: context.caller), sent: sent)
    }

    var valueControls: HTML {
        let url = Pages.reportValues.url(project, Argument(.report, report.id))
        return Tag.div("form", .id("report-values"), .data("live", url)) { values.controls }
    }

    var screen: Screen {
        let initial = [
            "title": report.title, "description": report.properties.description, "status": report.status,
            "latitude": report.position?.latitude.description ?? "",
            "longitude": report.position?.longitude.description ?? "",
        ]
        let form = sent.prefilled(initial)
        let id = Argument(.report, report.id)

        return Screen(localized("Edit report"), in: (project, .reports)) {
            pageHeading(
                localized("Edit report"), lead: localized("The photos and their metadata stay as they arrived.")
            ) {
                Tag.a("button", .href(Pages.report.url(project, id))) { localized("Cancel") }
            }
            Tag.div("panel") {
                Tag.div("filmstrip") {
                    for photo in report.photos { Tag.img(.src(photo.thumbnailURL), .alt(photo.fileName ?? "")) }
                }
                form.post(to: Pages.editReport.url(project, id), button: localized("Save report")) { controls(form) }
            }
        }
    }

    @HTMLBuilder private func controls(_ form: Form) -> HTML {
        // Always the current version, so that someone who has been shown a conflict can save again and overwrite.
        Tag.input(.type("hidden"), .name("version"), .value(String(report.version)))
        form.input("title", localized("Title"))
        form.textArea("description", localized("Description"))
        valueControls
        if project.grants(.reviewer) {
            form.select(
                "status", localized("Status"),
                options: project.settings.statuses.map { ($0, $0.asLabel.translatedWord) })
        }
        if mayMove { positionControls(form) }
    }

    @HTMLBuilder private func positionControls(_ form: Form) -> HTML {
        Tag.div("field") {
            Tag.strong { localized("Position") }
            Tag.small {
                localized(
                    "Click the map, drag the pin or type the coordinates. The Enter key puts the pin in the middle of the map."
                )
            }
            Tag.div(
                "map pin-map", .data("pin"), .data("clusters", API.clusters.path.url(project)), .role("region"),
                .aria("label", localized("Map for the pin")))
        }
        Tag.div("field-row") {
            form.input("latitude", localized("Latitude"), .placeholder("51.47783"))
            form.input("longitude", localized("Longitude"), .placeholder("-0.00139"))
        }
    }

    func edit() throws -> ReportEdit {
        func degrees(_ name: String) throws -> Double? {
            try Form(values: [
                name: sent[name].filter { !$0.isWhitespace }.replacing(",", with: ".").replacing("−", with: "-")
            ]).optional(name)
        }
        return try ReportEdit(
            title: sent.values["title"], description: sent.values["description"], latitude: degrees("latitude"),
            longitude: degrees("longitude"),
            form: values.contentType, fields: values.filled.enteredValues, status: sent.optional("status"),
            version: sent.optional("version"))
    }
}
