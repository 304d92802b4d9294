import HTML
import TrigpointAPI
import TrigpointCommon
import TrigpointRoutes
import TrigpointServices

/// The page that assigns the ticked reports to a crew as a round. Reports that are not eligible are left out.
struct NewRoundScreen {
    let project: Project
    private let selection: ReportSelection
    private let reports: [Report]
    private let crews: [Member]
    private let form: Form

    init(_ context: PageContext, sent: Form, _ services: Services) async throws {
        project = try await services.projects.project(context.slug, as: context.caller, needing: .reviewer)
        selection = try context.selection
        reports = try await services.rounds.eligible(among: selection, in: context.slug, as: context.caller)
        crews = try await services.members.members(of: context.slug, PageRequest(limit: 1000), as: context.caller).items
            .filter { $0.role >= .contributor }.sorted { $0.role < $1.role }
        let today = project.zone.localTime(at: services.clock()).date
        form = sent.prefilled([
            "id": Round.ID().description, "name": localized("Round of \(today.readable)"),
            "stops": ReportSelection(reports.map(\.id))?.description ?? "",
        ])
    }

    func draft() throws -> RoundDraft {
        let start = form["start"].split { $0.isWhitespace || ",;".contains($0) }.map { Double($0) }
        guard start.isEmpty || start.count == 2 && !start.contains(nil) else {
            throw Problem.invalid("start", "must be a latitude and a longitude, such as 42.2139, 20.7397")
        }
        return try RoundDraft(
            id: form.optional("id"), name: form["name"], assignee: form["assignee"],
            reports: form.required("stops", as: ReportSelection.self).ids,
            instructions: form["instructions"], due: .due(form["due"]), latitude: start.first ?? nil,
            longitude: start.last ?? nil)
    }

    var screen: Screen {
        let left = selection.ids.count - reports.count
        let leftOut = left.counting("report")
        return Screen(localized("Send a crew"), in: (project, .cleanUp)) {
            pageHeading(
                localized("Send a crew"), lead: localized("Each report becomes a task, and an “after” photo closes it.")
            )
            if left > 0 {
                Tag.p("callout") {
                    localized("Left out as closed, without a position or in a round already: \(leftOut).")
                }
            }
            if reports.isEmpty {
                emptyState(
                    localized("Nothing to send a crew to"), localized("Choose open reports that are in no round yet.")
                ) {
                    Tag.a("button", .href(Pages.rounds.url(project))) { localized("Show the rounds") }
                }
            } else {
                panel(reports.count.counting("stop")) {
                    Tag.div("filmstrip") {
                        for photo in reports.compactMap(\.photos.first).prefix(12) {
                            Tag.img(.src(photo.thumbnailURL), .alt(""))
                        }
                    }
                    form.post(
                        to: Pages.newRound.url(project, Argument(.reports, selection)),
                        button: localized("Send the crew")
                    ) {
                        controls
                    }
                }
            }
        }
    }

    @HTMLBuilder private var controls: HTML {
        form.hidden("id")
        form.hidden("stops")
        form.input("name", localized("Name"), .required())
        Tag.div("field-row") {
            form.select("assignee", localized("Crew"), options: crews.map { ($0.user.name, $0.user.name) })
            form.input("due", localized("Due"), .type("date"))
        }
        form.textArea("instructions", localized("Instructions"), help: localized("The crew gets these."))
        form.input(
            "start", localized("Starting point"), help: localized("Optional: the depot’s latitude and longitude."),
            .placeholder("42.2139, 20.7397"))
    }
}
