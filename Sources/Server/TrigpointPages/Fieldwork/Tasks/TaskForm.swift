import HTML
import TrigpointAPI
import TrigpointCommon
import TrigpointServices

/// The form for editing a task, or for creating one task or one for each of several areas.
struct TaskForm {
    /// The name of the button in the area list that opens this form without submitting it.
    static let openButtonName = "opening"
    private static let areaPrefix = "area."

    static func control(for area: Area.ID) -> String { areaPrefix + area.description }

    let form: Form

    var areas: [Area.ID] { form.tickedIDs(Self.areaPrefix) }

    func draft() throws(Problem) -> TaskDraft {
        var draft = try TaskDraft(
            id: form.optional("id"), name: form["name"], instructions: form["instructions"], assignee: form["assignee"],
            due: CalendarDate.due(form["due"]), area: form.optional("area"), latitude: form.optional("latitude"),
            longitude: form.optional("longitude"), minPhotos: form.optional("min_photos"))
        draft.isShutterOnly = form["shutter_only"] == "true"
        return draft
    }

    func edit() throws(Problem) -> TaskEdit {
        var edit = try TaskEdit(
            name: form["name"], instructions: form["instructions"], assignee: form["assignee"], due: form["due"],
            minPhotos: form.optional("min_photos"), version: form.optional("version"))
        edit.isShutterOnly = form["shutter_only"] == "true"
        return edit
    }

    func newTaskScreen(in project: Project, members: [Member], area: Area?) -> Screen {
        var form = form
        form.values.merge(["id": FieldTask.ID().description, "min_photos": "1"]) { given, _ in given }
        let title = areas.isEmpty ? localized("New task") : localized("New tasks")
        let counted = areas.count.counting("area")
        let lead =
            areas.isEmpty
            ? area.map { localized("For \($0.name)") } : localized("One for each of \(counted), named after it.")
        return Screen(title, in: (project, .tasks)) {
            pageHeading(title, lead: lead)
            Tag.div("panel") {
                form.post(
                    to: Pages.newTask.url(project),
                    button: areas.count > 1 ? localized("Create \(areas.count) tasks") : localized("Create task")
                ) {
                    form.hidden("id")
                    for area in areas { form.hidden(Self.control(for: area)) }
                    Self.controls(of: form, members: members)
                    if let area {
                        Tag.input(.type("hidden"), .name("area"), .value(area.id.description))
                    } else if areas.isEmpty {
                        Self.pointControls(of: form, in: project)
                    }
                }
            }
        }
    }

    func editScreen(for task: FieldTask, in project: Project, members: [Member]) -> Screen {
        var form = form.prefilled([
            "name": task.name, "instructions": task.instructions, "assignee": task.assignee.name,
            "due": task.due?.description ?? "",
            "min_photos": String(task.minPhotos), "shutter_only": String(task.isShutterOnly == true),
        ])
        if form.problem?.code == .editConflict || form["version"].isEmpty {
            form.values["version"] = String(task.version)
        }
        return Screen(localized("Edit task"), in: (project, .tasks)) {
            pageHeading(
                localized("Edit task"),
                lead: localized("Giving it to someone else makes it new again. What was sent for it stays."))
            Tag.div("panel") {
                form.post(to: Pages.editTask.url(project, Argument(.task, task.id)), button: localized("Save")) {
                    form.hidden("version")
                    Self.controls(of: form, members: members)
                }
            }
        }
    }

    @HTMLBuilder private static func controls(of form: Form, members: [Member]) -> HTML {
        form.input("name", localized("Name"), .required(), .autofocus(form.problem == nil))
        form.textArea("instructions", localized("Instructions"), help: localized("The assignee gets these."))
        form.assigneeInput(localized("Assignee"), among: members, .required())
        Tag.div("field-row") {
            form.input("due", localized("Due"), .type("date"))
            form.input("min_photos", localized("Minimum number of photos"), .type("number"))
        }
        form.checkbox("shutter_only", localized("Take only photos from the app’s own camera"))
    }

    @HTMLBuilder private static func pointControls(of form: Form, in project: Project) -> HTML {
        Tag.p("muted") {
            localized("Click the map if the photos are to be taken at a point.")
            if project.has(.areas) {
                " "
                localized("For a parcel, start under Areas.")
            }
        }
        Tag.div(
            "map pin-map", .data("pin"), .data("clusters", API.clusters.path.url(project)), .role("region"),
            .aria("label", localized("Map for the point")))
        Tag.div("field-row") {
            form.input("latitude", localized("Latitude"))
            form.input("longitude", localized("Longitude"))
        }
    }
}

extension Form {
    @HTMLBuilder func assigneeInput(_ label: String, among members: [Member], _ need: Attribute) -> HTML {
        input(
            "assignee", label, help: localized("A member’s name or reference."), need, .list("members"),
            .autocomplete("off"))
        Tag.datalist(.id("members")) {
            for member in members where member.role >= .contributor {
                Tag.option(.value(member.user.name)) {
                    [member.user.realName, member.reference].compactMap(\.self).joined(separator: " · ")
                }
            }
        }
    }
}
