import HTML
import TrigpointAPI
import TrigpointCommon
import TrigpointServices

/// The form for adding, changing or confirming a job.
struct JobForm {
    let form: Form

    func draft() throws(Problem) -> JobDraft {
        try JobDraft(
            number: form["number"], name: form["name"], address: form["address"], client: form["client"],
            position: position(),
            outline: outline(), crew: form.optional("crew"), checklist: form["checklist"].nonEmptyLines)
    }

    func edit() throws(Problem) -> JobEdit {
        let values = try draft()
        // The form cannot show an outline of several rings, so it leaves that out.
        let outline: Change<MultiPolygon?> = form.values["outline"] == nil ? .keep : .set(values.outline)
        return JobEdit(
            number: values.number, name: values.name, address: values.address, client: values.client,
            position: .set(values.position),
            outline: outline, crew: .set(values.crew), checklist: values.checklist)
    }

    func screen(for job: SiteJob?, crews: [Crew], in project: Project) -> Screen {
        let form = form.prefilled(job.map(Self.values) ?? ["id": SiteJob.ID().description])
        let title =
            job.map { $0.isConfirmed ? localized("Edit \($0.label)") : localized("Confirm \($0.label)") }
            ?? localized("New job")
        let clusters = Attribute.data("clusters", API.clusters.path.url(project))
        return Screen(title, in: (project, .jobs)) {
            pageHeading(title)
            Tag.div("panel") {
                form.post(
                    to: job?.url(Pages.editJob, in: project) ?? Pages.newJob.url(project),
                    button: job == nil ? localized("Add job") : localized("Save job")
                ) {
                    if job == nil { form.hidden("id") }
                    Tag.div("field-row") {
                        form.input("number", localized("Number"), .required(), .autocomplete("off"))
                        form.input("name", localized("Name"), .autocomplete("off"))
                    }
                    form.input("address", localized("Address"), .autocomplete("off"))
                    Tag.div("field-row") {
                        form.input("client", localized("Client"))
                        form.select(
                            "crew", localized("Crew"),
                            options: [("", localized("No crew"))] + crews.map { ($0.id.description, $0.name) })
                    }
                    form.textArea(
                        "checklist", localized("Required shots"),
                        help: localized("One on each line. The crew works through them in the field app."))
                    Tag.p("muted") {
                        localized(
                            "Click the map where the job is. The field app then proposes it to a crew that is near.")
                    }
                    Tag.div(
                        "map pin-map", .data("pin"), clusters, .role("region"),
                        .aria("label", localized("Map for the job’s position")))
                    Tag.div("field-row") {
                        form.input("latitude", localized("Latitude"))
                        form.input("longitude", localized("Longitude"))
                    }
                    if job?.outline?.outline?.rings.count ?? 1 == 1 {
                        Tag.details(.open(!form["outline"].isEmpty)) {
                            Tag.summary { localized("Draw the site’s outline") }
                            Tag.div(
                                "map pin-map drawing", .data("draws", Form.id(of: "outline")), clusters,
                                .role("region"), .aria("label", localized("Map to draw on")))
                            form.textArea(
                                "outline", localized("Corners"),
                                help: localized("Click each corner, or type a latitude and a longitude on each line."))
                            Tag.div("actions needs-script") {
                                Tag.button("button", .type("button"), .data("undoes")) {
                                    localized("Remove the last corner")
                                }
                            }
                        }
                    }
                }
            }
        }
    }

    private func position() throws(Problem) -> Point? {
        try Coordinate(givenLatitude: form.optional("latitude"), longitude: form.optional("longitude")).map(Point.init)
    }

    private func outline() throws(Problem) -> MultiPolygon? {
        form["outline"].allSatisfy(\.isWhitespace) ? nil : try MultiPolygon(corners: form["outline"], as: "outline")
    }

    private static func values(of job: SiteJob) -> [String: String] {
        // A job that a photo made is most likely where that was taken.
        let position = (job.position ?? (job.isConfirmed ? nil : job.latest?.position))?.position
        let corners = job.outline?.outline?.rings.first?.points.dropLast().map { "\($0.latitude), \($0.longitude)" }
        return [
            "number": job.number, "name": job.name, "address": job.address, "client": job.client,
            "crew": job.crew?.id.description,
            "checklist": job.checklist.map(\.name).joined(separator: "\n"), "latitude": position?.latitude.description,
            "longitude": position?.longitude.description, "outline": corners?.joined(separator: "\n"),
        ].compactMapValues(\.self)
    }
}
