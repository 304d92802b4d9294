import TrigpointAPI
import TrigpointCommon

extension TaskState {
    package var label: String { rawValue.asLabel }
}

extension TaskStep {
    /// The words that follow the actor's name in the task's history.
    package var phrase: String {
        switch TaskState.Step(rawValue: step.description) {
        case .see: "saw it"
        case .provide: "answered"
        case .accept: "accepted it"
        case .decline: "declined it"
        case .return: "returned it"
        case .reassign: "reassigned it"
        case .withdraw: "withdrew it"
        case .reopen: "reopened the decision"
        case nil: step.description
        }
    }
}

extension FieldTask {
    /// A stop of a round cannot be, because its decision has changed its report, which others may have acted on.
    package var canBeReopened: Bool { state.after(.reopen) != nil && stop == nil }

    package func url(in project: some ProjectDetails) -> String { Pages.task.url(project, Argument(.task, id)) }

    package func facts(in project: some ProjectDetails) -> [Fact?] {
        var place = Fact("Area", area?.name, source: area?.properties.areaM2.asArea)
        if let area {
            place?.links = [Fact.Link(text: area.name, url: Pages.area.url(project, Argument(.area, area.id)))]
        }
        return [
            Fact("Reference", reference), Fact("Assignee", assignee.shownName, source: assigneeReference),
            Fact("Due", due?.readable), place,
            Fact("Point", point?.position?.readable),
            Fact(
                "Photos", String(photoCount),
                source: "at least \(minPhotos) asked for" + (isShutterOnly == true ? ", from the app’s camera" : "")),
            Fact("Created", createdAt.readable(in: project)),
        ]
    }
}

extension TaskSummary {
    package func fact(in project: some ProjectDetails) -> Fact? {
        var fact = Fact("Task", name, source: state.label)
        fact?.links = [Fact.Link(text: name, url: Pages.task.url(project, Argument(.task, id)))]
        return fact
    }
}
