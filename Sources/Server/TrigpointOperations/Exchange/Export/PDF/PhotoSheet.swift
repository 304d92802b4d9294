import Drawing
import TrigpointAPI
import TrigpointCommon
import TrigpointServices

/// One photo with its facts, a map and its findings.
struct PhotoSheet: Sendable {
    private static let pictureHeight = 270.0
    private static let (mapWidth, mapHeight) = (175.0, 135.0)

    let detail: ReportDetail
    let photo: Photo
    /// The photo's number on the cover's map. Nil when a single photo is exported.
    let number: Int?
    let findings: [Finding]
    let target: Target?

    private var report: Report { detail.report }

    var mapView: MapView? { map?.view(width: Self.mapWidth, height: Self.mapHeight) }

    private var map: SketchMap? {
        SketchMap.Pin(photo, of: report, label: nil).map { SketchMap(target: target, paths: [], pins: [$0]) }
    }

    func layOut(in flow: PageFlow, picture: JPEG?, background: MapBackground?) throws {
        try flow.text((number.map { "\($0). " } ?? "") + report.headline, .title)
        try flow.text(
            [detail.byline, report.task.map { "for the task “\($0.name)”" }].compactMap(\.self).joined(
                separator: ", "), .label)
        flow.addSpace(8)
        try flow.box(height: Self.pictureHeight) { draw(picture, in: $0, on: flow.document) }
        flow.addSpace(10)

        let capture = photo.capture.map { CaptureFacts(capture: $0, arrival: report.createdAt) }
        let facts = (capture?.all ?? []) + placeFacts + photo.fileFacts
        if let map {
            try flow.box(width: Self.mapWidth, height: Self.mapHeight + SketchMap.footHeight(width: Self.mapWidth)) {
                map.draw(in: $0, over: background, on: flow.document)
            } beside: {
                try flow.facts(facts, width: PageFlow.width - Self.mapWidth - 12)
            }
        } else {
            try flow.facts(facts)
        }
        try layOutFindings(in: flow, capture: capture)

        try flow.heading("Report")
        try flow.facts(
            [Fact("Note", report.properties.description)] + detail.valueFacts
                + [Fact("Status", report.status.asLabel, source: report.review?.text)])
        try flow.endPage()
    }

    private var placeFacts: [Fact?] {
        let isCorrected = report.position != photo.capture?.position && report.positionSource == .manual
        return [
            Fact(
                "Report’s position", isCorrected ? report.position?.readable : nil,
                source: report.positionSource?.readable),
            Fact("Town", report.town?.readable),
        ]
    }

    private func layOutFindings(in flow: PageFlow, capture: CaptureFacts?) throws {
        try flow.heading(findings.isEmpty ? "Signature" : "Findings")
        if findings.isEmpty, let signature = photo.signature {
            let wording = SignatureNote(signature: signature, method: photo.capture?.method).wording
            try flow.text("\(wording.headline). \(wording.explanation)")
        }
        try flow.findings(findings)
        for warning in (findings.isEmpty ? capture?.warnings : capture?.ruleWarnings) ?? [] { try flow.text(warning) }
    }

    private func draw(_ picture: JPEG?, in frame: Frame, on document: PDFDocument) {
        document.draw([frame.corners], fill: Colour(0xF6F4EE))
        guard let picture else {
            return Paragraph(
                "This picture cannot be decoded.", .label, width: frame.width, alignment: .centre, in: document
            )
            .draw(x: frame.x, y: frame.y + frame.height / 2, in: document)
        }
        document.draw(picture, in: frame.placing(picture))
    }
}

extension PageFlow {
    func findings(_ findings: [Finding]) throws {
        let colours: [Finding.Outcome: Colour] = [
            .good: Colour(0x14652F), .doubtful: Colour(0x8A5A00), .bad: Colour(0xB3261E),
        ]
        for finding in findings {
            let style = TextStyle(size: 8.5, isBold: true, colour: colours[finding.outcome] ?? .softInk)
            try row(
                "\(finding.outcome.symbol) \(finding.summary)", finding.reason, labelStyle: style, labelWidth: 140)
        }
    }
}
