import HTML
import TrigpointAPI

extension TaskState {
    var label: String { rawValue.asLabel }

    var badge: HTML { Tag.span("badge task-state", .data("state", rawValue)) { label } }
}

extension TaskStep {
    /// What follows the actor's name.
    var deed: String {
        switch TaskState.Step(rawValue: step.description) {
        case .see: "saw it"
        case .provide: "answered"
        case .accept: "accepted it"
        case .decline: "declined it"
        case .return: "returned it"
        case .reassign: "reassigned it"
        case .withdraw: "withdrew it"
        case nil: step.description
        }
    }
}

extension FieldTask {
    func url(in project: Project) -> String { Pages.task.url(project, Argument(.task, id)) }

    func facts(in project: Project) -> [Fact?] {
        var place = Fact("Area", area?.name, source: area?.properties.areaM2.asArea)
        place?.markup = area.map { area in
            Tag.a(.href(Pages.area.url(project, Argument(.area, area.id)))) { area.name }
        }
        return [
            Fact("Assignee", assignee.name), Fact("Due", due?.readable), place,
            Fact("Point", point?.position?.readable),
            Fact("Photos", String(photoCount), source: "at least \(minPhotos) asked for"),
            Fact("Created", createdAt.readable(in: project)),
        ]
    }
}

extension TaskSummary {
    func fact(in project: Project) -> Fact? {
        var fact = Fact("Task", name, source: state.label)
        fact?.markup = Tag.a(.href(Pages.task.url(project, Argument(.task, id)))) { name }
        return fact
    }
}
