import Database
import Drawing
import TrigpointAPI
import TrigpointServices

/// What the office has typed and chosen for a progress report.
package struct ProgressOptions: Sendable {
    package static let layouts = [1, 2, 4]
    package static let maxSummaryLength = 2000

    let title: String?
    let summary: String
    let photosPerPage: Int
    let showsMarks: Bool
    let showsNotes: Bool

    package init(title: String?, summary: String?, photosPerPage: Int?, showsMarks: Bool?, showsNotes: Bool?)
        throws(Problem)
    {
        self.title = try title?.validLine(Parameter.title.name, maxLength: 120).nonEmpty
        self.summary = try summary?.validText(Parameter.summary.name, maxLength: Self.maxSummaryLength) ?? ""
        (self.photosPerPage, self.showsMarks) = (photosPerPage ?? 2, showsMarks ?? true)
        self.showsNotes = showsNotes ?? false
        guard Self.layouts.contains(self.photosPerPage) else {
            throw .invalid(Parameter.photosPerPage.name, "must be 1, 2 or 4")
        }
    }
}

/// The pages of a PDF for a client: a cover, and the photos with their captions. It has no hashes, clocks or names.
struct ProgressReport: Sendable {
    struct Figure: Sendable {
        let photo: Photo
        let report: Report
    }

    private static let accent = Colour(0x24504A)
    private static let headerHeight = 34.0
    private static let gap = 16.0

    let figures: [Figure]
    private let options: ProgressOptions
    private let letterhead: StoredLetterhead
    private let job: SiteJob?
    private let project: ProjectRecord
    private let filter: ReportFilter
    private let today: CalendarDate

    init(of reports: [Report], in scope: ExportScope, options: ProgressOptions, _ db: Connection, at now: Timestamp)
        throws
    {
        figures = reports.flatMap { report in scope.photos(of: report).map { Figure(photo: $0, report: report) } }
        (self.options, project, filter) = (options, scope.project, scope.choice.filter)
        (letterhead, today) = (try db.letterhead(of: scope.access), project.zone.localTime(at: now).date)
        let jobs = Set(reports.map { $0.job?.id })
        job =
            try jobs.count == 1 && filter.client == nil
            ? reports.first?.job.map { try db.siteJobs.find($0.id, in: scope.access).job } : nil
    }

    var title: String { options.title ?? "Progress report" }
    var footer: String {
        [today.readable, letterhead.firm.nonEmpty, job?.label ?? filter.client].compactMap(\.self).joined(
            separator: " · ")
    }

    /// The figures of each page after the cover.
    var pages: [Range<Int>] {
        stride(from: 0, to: figures.count, by: options.photosPerPage).map {
            $0..<min($0 + options.photosPerPage, figures.count)
        }
    }

    /// - Parameter picture: That of the last figure.
    func layOutCover(in flow: PageFlow, picture: JPEG?) throws {
        try flow.box(height: 62) { drawLetterhead(in: $0, on: flow.document) }
        flow.addSpace(30)
        try flow.text(title, TextStyle(size: 28, isBold: true, colour: .ink))
        if let job { try flow.text(job.label, TextStyle(size: 16, colour: Self.accent)) }
        flow.addSpace(14)
        let facts = [
            Fact("Client", job?.client ?? filter.client), Fact("Address", job?.address), Fact("Period", period),
            Fact("Photos", figures.count.grouped),
        ]
        for fact in facts.compactMap(\.self) {
            try flow.row(
                fact.label, fact.value, labelStyle: TextStyle(size: 10.5, colour: .softInk),
                style: TextStyle(size: 10.5, colour: .ink), labelWidth: 66)
        }
        if !options.summary.isEmpty {
            flow.addSpace(16)
            try flow.text("Summary", TextStyle(size: 12, isBold: true, colour: Self.accent))
            flow.addSpace(3)
            try flow.text(options.summary, TextStyle(size: 10.5, colour: .ink))
        }
        flow.addSpace(22)
        if flow.room > 160 {
            try flow.box(height: min(flow.room - 1, 390)) { frame in
                guard let picture else { return }
                flow.document.clipping(to: frame) {
                    flow.document.draw(picture, in: frame.placing(picture, covering: true))
                }
            }
        }
        try flow.endPage()
    }

    func layOut(page: Range<Int>, in flow: PageFlow, pictures: [JPEG?]) throws {
        try flow.box(height: flow.room - 1) { frame in
            let document = flow.document
            Paragraph(
                title, TextStyle(size: 10, isBold: true, colour: Self.accent), width: frame.width * 0.62, in: document
            ).draw(lines: 0..<1, x: frame.x, y: frame.y, in: document)
            Paragraph(period ?? "", .label, width: frame.width, alignment: .right, in: document).draw(
                x: frame.x, y: frame.y + 1.5, in: document)
            document.draw(
                [[(frame.x, frame.y + 19), (frame.x + frame.width, frame.y + 19)]], closed: false, stroke: Self.accent,
                width: 0.8)

            let (columns, rows) = (options.photosPerPage == 4 ? 2 : 1, options.photosPerPage == 1 ? 1 : 2)
            let width = (frame.width - Self.gap * Double(columns - 1)) / Double(columns)
            let height = (frame.height - Self.headerHeight - Self.gap * Double(rows - 1)) / Double(rows)
            for (place, (index, picture)) in zip(page, pictures).enumerated() {
                let cell = Frame(
                    x: frame.x + Double(place % columns) * (width + Self.gap),
                    y: frame.y + Self.headerHeight + Double(place / columns) * (height + Self.gap), width: width,
                    height: height)
                draw(figure: index, picture, in: cell, on: document)
            }
        }
        try flow.endPage()
    }

    private var period: String? {
        let days = figures.filter { $0.report.isUndated != true }.map { $0.report.localTime(in: project).date }
        guard let first = filter.from ?? days.min(), let last = filter.to ?? days.max() else { return nil }
        return first == last ? first.readable : "\(first.readable) to \(last.readable)"
    }

    private func drawLetterhead(in frame: Frame, on document: PDFDocument) {
        var textWidth = frame.width
        if let logo = letterhead.logo.flatMap({ JPEG(Array($0)) }) {
            var place = Frame(x: 0, y: frame.y, width: 170, height: 50).placing(logo)
            (place.x, textWidth) = (frame.x + frame.width - place.width, frame.width - place.width - 12)
            document.draw(logo, in: place)
        }
        let name = Paragraph(
            letterhead.firm.nonEmpty ?? project.name, TextStyle(size: 15, isBold: true, colour: Self.accent),
            width: textWidth, in: document)
        let lines = min(name.lineBottoms.count, 2)
        name.draw(lines: 0..<lines, x: frame.x, y: frame.y + 25 - name.lineBottoms[lines - 1] / 2, in: document)
        let bottom = frame.y + frame.height
        document.draw(
            [[(frame.x, bottom), (frame.x + frame.width, bottom)]], closed: false, stroke: Self.accent, width: 2)
    }

    private func draw(figure index: Int, _ picture: JPEG?, in cell: Frame, on document: PDFDocument) {
        let (photo, report) = (figures[index].photo, figures[index].report)
        let (titleLines, noteLines) = options.photosPerPage == 1 ? (2, 8) : options.photosPerPage == 2 ? (1, 2) : (2, 4)
        let name = report.title.nonEmpty ?? report.subject ?? "Photo"
        let details = [
            report.isUndated == true ? nil : report.localTime(in: project).date.readable,
            job == nil ? report.job?.label : nil,
        ]
        let caption = [
            ("\(index + 1). \(name)", TextStyle(size: 10.5, isBold: true, colour: .ink), titleLines),
            (details.compactMap(\.self).joined(separator: " · "), TextStyle(size: 9, colour: .softInk), 1),
            (
                options.showsNotes ? report.properties.description.asLine(maxLength: 2000) : "",
                TextStyle(size: 9, colour: .ink), noteLines
            ),
        ].filter { !$0.0.isEmpty }.map { Paragraph($0, $1, width: cell.width, maxLines: $2, in: document) }

        // Several photos on a page get mats of one size, so that upright and wide ones line up.
        var mat = cell
        mat.height -=
            options.photosPerPage == 1
            ? 150 : options.photosPerPage == 2 ? (options.showsNotes ? 60 : 36) : (options.showsNotes ? 104 : 52)
        if let picture, options.photosPerPage == 1 { mat.height = mat.placing(picture).height }
        document.draw([mat.corners], fill: Colour(0xF1F0EC))
        if let picture {
            document.draw(picture, in: mat.placing(picture))
            if options.showsMarks { document.draw(photo.marksOnPublicCopy, over: mat.placing(picture)) }
        }
        var y = mat.y + mat.height + 6
        for paragraph in caption {
            paragraph.draw(x: cell.x, y: y, in: document)
            y += paragraph.height
        }
    }
}
