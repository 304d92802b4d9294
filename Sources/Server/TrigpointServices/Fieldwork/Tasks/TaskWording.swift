import TrigpointAPI
import TrigpointCommon

extension TaskState {
    package var label: String {
        switch self {
        case .new: localized("New")
        case .open: localized("Open")
        case .provided: localized("Answered")
        case .accepted: localized("Accepted")
        case .declined: localized("Declined")
        case .returned: localized("Returned")
        case .withdrawn: localized("Withdrawn")
        }
    }
}

extension TaskStep {
    /// The words that follow the actor's name in the task's history.
    package var phrase: String {
        switch TaskState.Step(rawValue: step.description) {
        case .see: localized("saw it")
        case .provide: localized("answered")
        case .accept: localized("accepted it")
        case .decline: localized("declined it")
        case .return: localized("returned it")
        case .reassign: localized("reassigned it")
        case .withdraw: localized("withdrew it")
        case .reopen: localized("reopened the decision")
        case nil: step.description
        }
    }
}

extension FieldTask {
    /// A crew does not answer a stop of a round, but does it.
    package var stateLabel: String { stop != nil && state == .provided ? localized("Done") : state.label }

    /// A stop of a round cannot be, because its decision has changed its report, which others may have acted on.
    package var canBeReopened: Bool { state.after(.reopen) != nil && stop == nil }

    package func url(in project: some ProjectDetails) -> String { Pages.task.url(project, Argument(.task, id)) }

    package func facts(in project: some ProjectDetails) -> [Fact?] {
        var place = Fact(localized("Area"), area?.name, source: area?.properties.areaM2.asArea)
        if let area {
            place?.links = [Fact.Link(text: area.name, url: Pages.area.url(project, Argument(.area, area.id)))]
        }
        return [
            Fact(localized("Reference"), reference),
            Fact(localized("Assignee"), assignee.shownName, source: assigneeReference),
            Fact(localized("Due"), due?.readable), place,
            Fact(localized("Point"), point?.position?.readable),
            Fact(
                localized("Photos"), String(photoCount),
                source: isShutterOnly == true
                    ? localized("at least \(minPhotos) asked for, from the app’s camera")
                    : localized("at least \(minPhotos) asked for")),
            Fact(localized("Created"), createdAt.readable(in: project)),
        ]
    }
}

extension TaskSummary {
    package func fact(in project: some ProjectDetails) -> Fact? {
        var fact = Fact(localized("Task"), name, source: state.label)
        fact?.links = [Fact.Link(text: name, url: Pages.task.url(project, Argument(.task, id)))]
        return fact
    }
}
