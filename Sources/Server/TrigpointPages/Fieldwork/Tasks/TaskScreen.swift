import HTML
import TrigpointAPI
import TrigpointCommon
import TrigpointRoutes
import TrigpointServices

/// The page of a task and its answer: the photos, their directions, the parcel and the walked paths.
struct TaskScreen {
    let project: Project
    let task: FieldTask
    let details: [ReportDetail]
    let findings: [Photo.ID: [Finding]]
    let walks: [PathComparison]
    let steps: [TaskStep]
    /// The reports and paths that the assignee can still attach. Nil for anyone else, or if the task is not editable.
    let standalone: (reports: [Report], paths: [WalkedPath])?
    /// What an auditor needs to check a bundle. Nil for anyone but a reviewer.
    let seal: (origin: String, fingerprint: String)?
    let sent: Form

    private var id: Argument { Argument(.task, task.id) }
    private var photos: [(photo: Photo, detail: ReportDetail)] {
        details.flatMap { detail in detail.report.photos.map { ($0, detail) } }
    }
    private var forms: TaskStepForms { TaskStepForms(url: Pages.task.url(project, id), task: task, sent: sent) }

    var screen: Screen {
        Screen(task.name, .wide, in: (project, .tasks)) {
            pageHeading(task.name) { actions }
            if let problem = sent.problem, problem.field == nil { Tag.p("alert", .role("alert")) { problem.detail } }
            Tag.div("report task") {
                Tag.div("report-photos") {
                    scene.html(label: localized("Map of the task"))
                    if let standalone { panel(localized("Answer")) { forms.answer(offering: standalone, in: project) } }
                    for walk in walks {
                        Tag.section("panel") {
                            Tag.h2 { Tag.a(.href(walk.path.url(in: project))) { walk.path.headline } }
                            findingList(walk.findings, in: project)
                            factList(walk.facts)
                        }
                    }
                    Tag.div("task-photos") {
                        for (index, entry) in photos.enumerated() {
                            figure(entry.photo, of: entry.detail, number: index + 1)
                        }
                    }
                    if photos.isEmpty, standalone == nil, task.state.isEditable {
                        emptyState(
                            localized("No photos yet"),
                            localized("They appear here when \(task.assignee.shownName) sends the answer."))
                    }
                }
                Tag.aside("report-side", .aria("label", localized("About this task"))) {
                    summary
                    if project.grants(.reviewer), task.state == .provided {
                        panel(localized("Decision"), lead: findingsSummary) { forms.decision }
                    }
                    if project.grants(.reviewer), task.canBeReopened {
                        panel(localized("Decision")) { forms.reopening }
                    }
                    if project.grants(.reviewer), task.state.isEditable {
                        panel(localized("Close it unanswered")) { forms.withdrawal }
                    }
                    attributePanel(localized("From your table"), task.attributes)
                    attributePanel(localized("Parcel"), task.area?.properties.attributes)
                    if !steps.isEmpty { panel(localized("History")) { history } }
                    evidence
                }
            }
        }.withAnnotationEditor
    }

    @HTMLBuilder private var actions: HTML {
        Tag.a("button", .href(project.exportURL(.pdf, id))) { "PDF" }
        if project.grants(.reviewer) {
            Tag.a(
                "button", .href(project.exportURL(.pdf, id, Argument(.includesPrivate, true))),
                .title(localized("With private fields and reviewers’ reasons"))
            ) { localized("PDF in full") }

            if task.state.isEditable {
                Tag.a("button", .href(Pages.editTask.url(project, id))) { localized("Edit") }
            }
        }
    }

    @HTMLBuilder private var evidence: HTML {
        if let seal {
            panel(localized("For an auditor")) {
                Tag.p("muted seal") { checkingAdvice(at: seal.origin, fingerprint: seal.fingerprint) }
                if findings.values.joined().contains(where: { $0.reportID != nil }) {
                    Tag.p("callout") {
                        localized(
                            "The bundle does not hold the earlier photo that a finding names. Export that report too.")
                    }
                }
                Tag.div("actions") {
                    Tag.a("button", .href(project.exportURL(.evidence, id))) { localized("Evidence bundle") }
                }
            }
        }
    }

    @HTMLBuilder private func attributePanel(_ title: String, _ attributes: [String: String]?) -> HTML {
        if let attributes, !attributes.isEmpty {
            panel(title) { factList(attributes.sorted { $0.key < $1.key }.map { Fact($0.key, $0.value) }) }
        }
    }

    private var summary: HTML {
        Tag.section("panel") {
            Tag.div { task.stateBadge }
            if let reason = task.reason { Tag.p("callout prose") { reason } }
            if !task.instructions.isEmpty { Tag.p("prose") { task.instructions } }
            factList(task.facts(in: project) + [Fact(localized("Assignee’s note"), task.note)])
            if let stop = task.stop {
                if let url = stop.thumbnailURL {
                    Tag.img("stop-photo", .src(url), .alt(localized("As it was reported")))
                }
                Tag.div("actions") {
                    Tag.a("button", .href(Pages.report.url(project, Argument(.report, stop.reportID)))) {
                        localized("The report")
                    }
                    Tag.a("button", .href(Pages.round.url(project, Argument(.round, stop.roundID)))) {
                        localized("The round")
                    }
                }
            }
        }
    }

    private var findingsSummary: String? {
        let all = findings.values.joined() + walks.flatMap(\.findings)
        let worst = all.filter(\.outcome.needsAttention).worstFirst
        guard !worst.isEmpty else { return all.isEmpty ? nil : localized("No finding needs a look.") }
        let counted = worst.count.counting("finding")
        return localized("\(counted) to look at.") + " " + worst.prefix(3).map(\.summary).joined(separator: " · ")
    }

    private var scene: MapScene {
        let target = task.target
        let pins = photos.enumerated().compactMap { index, entry in
            (entry.photo.capture?.position ?? entry.detail.report.position).map {
                MapScene.Pin(
                    latitude: $0.latitude, longitude: $0.longitude, heading: entry.photo.trueHeading,
                    accuracy: entry.photo.capture?.accuracyM, label: String(index + 1), link: "#photo-\(index + 1)",
                    framed: target?.isNear($0) ?? true)
            }
        }
        return MapScene(
            area: task.area?.geometry, point: task.point, paths: walks.compactMap(\.path.points), pins: pins)
    }

    private func figure(_ photo: Photo, of detail: ReportDetail, number: Int) -> HTML {
        Tag.figure("report-photo", .id("photo-\(number)")) {
            detail.picture(photo, number: number, loading: "lazy")
            Tag.figcaption {
                Tag.header {
                    Tag.h2 {
                        localized("Photo \(number)") + " · "
                            + (photo.capture?.takenLocal?.readable(source: photo.capture?.utcOffsetSource)
                                ?? localized("Time unknown"))
                    }
                    Tag.a(.href(detail.url)) { localized("All facts") }
                }
                if let step = steps.first(where: { $0.step == "return" && $0.at > detail.report.createdAt }) {
                    Tag.p("callout") {
                        localized("Sent before the task was returned on \(step.at.readable(in: project)).")
                    }
                }
                if photo.id == detail.report.photos.first?.id {
                    detail.descriptionAndVoiceNote
                    documentList(detail.report.documents, in: project)
                }
                findingList(findings[photo.id] ?? [], in: project)
            }
        }
    }

    private var history: HTML {
        Tag.ol("timeline") {
            for step in steps {
                Tag.li {
                    Tag.span {
                        Tag.strong { step.actor?.name ?? localized("Someone") }
                        " \(step.phrase)"
                    }
                    Tag.small { step.at.readable(in: project) }
                    quotation(step.text)
                }
            }
        }
    }
}
