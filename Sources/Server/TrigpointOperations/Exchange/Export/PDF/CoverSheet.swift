import Database
import TrigpointAPI
import TrigpointCommon
import TrigpointServices

/// The PDF's cover page: a summary of the task or selection, with all photos on one map.
struct CoverSheet: Sendable {
    private let scope: ExportScope
    private let reports: [Report]
    private let task: FieldTask?
    private let walks: [PathComparison]
    private let steps: [TaskStep]

    init(_ scope: ExportScope, reports: [Report], _ redaction: Redaction, _ db: Connection) throws {
        (self.scope, self.reports) = (scope, reports)
        walks = try scope.task?.task.paths.map { try db.paths.comparison(of: $0, in: scope.access) } ?? []
        task = scope.task.map { redaction.applied(to: $0.task) }
        let newestFirst = try scope.task.map { try db.tasks.steps(of: $0, in: scope.access, PageRequest()).items } ?? []
        steps = newestFirst.reversed().map { redaction.applied(to: $0) }
    }

    func layOut(in flow: PageFlow) throws {
        let photos = reports.flatMap { report in report.photos.map { ($0, report) } }
        try flow.text(scope.title, .title)
        let scale = "\(photos.count.counting("photo")) in \(reports.count.counting("report"))"
        try flow.text(task == nil ? scale : "A task of \(scope.project.name), with \(scale)", .label)
        flow.addSpace(8)
        if let task {
            try flow.facts([Fact("State", task.state.label, source: task.reason)] + task.facts(in: scope.project))
            try flow.facts([Fact("Instructions", task.instructions), Fact("Assignee’s note", task.note)])
            flow.addSpace(8)
        }
        let pins = photos.enumerated().compactMap { SketchMap.Pin($1.0, of: $1.1, label: String($0 + 1)) }
        let target = task?.target
        let far = pins.filter { target?.isNear($0.position) == false }.compactMap(\.label)
        let map = SketchMap(
            target: target, paths: walks.map(\.points), pins: pins.filter { !far.contains($0.label ?? "") })
        if !map.isEmpty { try flow.box(height: 340) { map.draw(in: $0, on: flow.document) } }
        if !far.isEmpty { try flow.text("Too far away for this map: photo \(far.joined(separator: ", ")).", .label) }
        for walk in walks {
            try flow.heading(walk.path.headline)
            try flow.facts(walk.facts)
            try flow.findings(walk.findings)
        }
        if !steps.isEmpty { try flow.heading("History") }
        for step in steps {
            let text = "\(step.actor?.name ?? "Someone") \(step.phrase)" + (step.text.nonEmpty.map { ": \($0)" } ?? "")
            try flow.row(step.at.readable(in: scope.project), text, labelWidth: 96)
        }
        try flow.endPage()
    }
}
