import Database
import TrigpointAPI
import TrigpointCommon
import TrigpointServices

/// The PDF's cover page: a summary of the task or selection, with all photos on one map.
struct CoverSheet: Sendable {
    private static let mapHeight = 340.0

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

    var mapView: MapView? { map.view(width: PageFlow.width, height: Self.mapHeight) }

    private var photos: [(Photo, Report)] { reports.flatMap { report in report.photos.map { ($0, report) } } }
    private var pins: [SketchMap.Pin] {
        photos.enumerated().compactMap { SketchMap.Pin($1.0, of: $1.1, label: String($0 + 1)) }
    }
    private var map: SketchMap {
        SketchMap(target: task?.target, paths: walks.map(\.points), pins: pins.filter { !isFar($0) })
    }

    private func isFar(_ pin: SketchMap.Pin) -> Bool { task?.target?.isNear(pin.position) == false }

    func layOut(in flow: PageFlow, background: MapBackground?) throws {
        try flow.text(scope.title, .title)
        let videos = photos.count { $0.0.video != nil }
        let stills = videos == 0 ? "" : " and stills of \(videos.counting("video"))"
        let scale = "\((photos.count - videos).counting("photo"))\(stills) in \(reports.count.counting("report"))"
        try flow.text(task == nil ? scale : "A task of \(scope.project.name), with \(scale)", .label)
        flow.addSpace(8)
        if let task {
            try flow.facts([Fact("State", task.stateLabel, source: task.reason)] + task.facts(in: scope.project))
            try flow.facts([Fact("Instructions", task.instructions), Fact("Assignee’s note", task.note)])
            flow.addSpace(8)
        }
        if mapView != nil {
            try flow.box(height: Self.mapHeight + SketchMap.footHeight(width: PageFlow.width)) {
                map.draw(in: $0, over: background, on: flow.document)
            }
        }
        let far = pins.filter(isFar).compactMap(\.label)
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
