import Database
import Drawing
import SystemSupport
import TrigpointAPI
import TrigpointCommon
import TrigpointServices
import TrigpointStore

/// Exports PDFs: the evidence sheets, with a cover page for the task or selection, and the progress report.
struct PDFExport: Sendable {
    static let maxPhotos = 2000
    private static let maxCorners = 2_000_000

    let store: Store
    let checks: Findings
    let pictures: Pictures
    let maps: PrintedMaps
    /// A single thread, because Pango's caches are not thread-safe.
    private let thread = BlockingPool(label: "pdf", threads: 1)

    func body(of scope: ExportScope, includingPrivate: Bool, as caller: Caller) async throws -> Download.Content {
        let redaction = Redaction(access: scope.access, isOn: !includingPrivate)
        let (reports, cover) = try await store.read { db in
            let reports = try db.reports.details(in: scope, redaction)
            let hasCover = scope.choice.photo == nil
            return (reports, try hasCover ? CoverSheet(scope, reports: reports.map(\.report), redaction, db) : nil)
        }
        let footer =
            "\(scope.project.name) · made on \(store.clock().readable(in: scope.project)) (\(scope.project.timeZone))"
        return .stream { output in
            let sheets = try await photoSheets(of: reports, in: scope, includingPrivate: includingPrivate, as: caller)
            // Lay out twice: the first pass counts the pages, because every footer shows the total.
            let trial = PageFlow(title: scope.title, footer: footer, pageCount: nil)
            try await thread.run { try cover?.layOut(in: trial, background: nil) }
            for sheet in sheets { try await thread.run { try sheet.layOut(in: trial, picture: nil, background: nil) } }

            let flow = PageFlow(title: scope.title, footer: footer, pageCount: trial.pageNumber)
            var backgrounds = try await maps.backgrounds(in: scope.access, includingPrivate: includingPrivate)
            let overview = try await backgrounds.background(of: cover?.mapView)
            try await thread.run { try cover?.layOut(in: flow, background: overview) }
            for sheet in sheets {
                let picture = try await preview(of: sheet.photo, in: scope, as: caller)
                let background = try await backgrounds.background(of: sheet.mapView)
                try await thread.run { try sheet.layOut(in: flow, picture: picture, background: background) }
                try await output(flow.document.takeOutput())
            }
            try await thread.run { try flow.document.finish() }
            try await output(flow.document.takeOutput())
        }
    }

    func progressReport(of scope: ExportScope, _ options: ProgressOptions, as caller: Caller) async throws
        -> Download.Content
    {
        let report = try await store.read { db in
            let reports = try db.reports.details(in: scope, Redaction(access: scope.access, isOn: true)).map(\.report)
            return try ProgressReport(of: reports, in: scope, options: options, db, at: store.clock())
        }
        guard let last = report.figures.last else {
            throw Problem(
                409, .editConflict, "No photos",
                "No approved photo matches. Approve some first, or choose another period.")
        }
        return .stream { output in
            let trial = PageFlow(title: report.title, footer: report.footer, pageCount: nil)
            try await thread.run { try report.layOutCover(in: trial, picture: nil) }
            let flow = PageFlow(
                title: report.title, footer: report.footer, pageCount: trial.pageNumber + report.pages.count)
            let cover = try await preview(of: last.photo, asPublished: true, in: scope, as: caller)
            try await thread.run { try report.layOutCover(in: flow, picture: cover) }
            for page in report.pages {
                var pictures: [JPEG?] = []
                for figure in report.figures[page] {
                    pictures.append(try await preview(of: figure.photo, asPublished: true, in: scope, as: caller))
                }
                try await thread.run { [pictures] in try report.layOut(page: page, in: flow, pictures: pictures) }
                try await output(flow.document.takeOutput())
            }
            try await thread.run { try flow.document.finish() }
            try await output(flow.document.takeOutput())
        }
    }

    private func photoSheets(
        of details: [ReportDetail], in scope: ExportScope, includingPrivate: Bool, as caller: Caller
    ) async throws -> [PhotoSheet] {
        var (sheets, targets) = ([PhotoSheet](), [FieldTask.ID: Target]())
        var (parcels, cornerCount) = ([Area.ID: Target](), 0)
        for detail in details {
            let findings = try await checks.shownFindings(
                of: [detail.report], in: scope.project.slug, namingOthers: includingPrivate, as: caller)
            if let id = detail.report.task?.id, targets[id] == nil {
                let task = try? await store.read { try $0.tasks.find(id, in: scope.access).task }
                if let area = task?.area, parcels[area.id] == nil {
                    (parcels[area.id], cornerCount) = (task?.target, cornerCount + area.geometry.cornerCount)
                }
                guard cornerCount <= Self.maxCorners else {
                    throw Problem.limitReached(
                        "A PDF’s parcels may have \(Self.maxCorners.counting("corner")). Narrow the choice with a filter."
                    )
                }
                targets[id] = task?.area.flatMap { parcels[$0.id] } ?? task?.target
            }
            for photo in scope.photos(of: detail.report) {
                sheets.append(
                    PhotoSheet(
                        detail: detail, photo: photo, number: scope.choice.photo == nil ? sheets.count + 1 : nil,
                        findings: findings[photo.id] ?? [], target: detail.report.task.flatMap { targets[$0.id] }))
            }
        }
        return sheets
    }

    /// Returns the photo's preview, or nil if the picture cannot be decoded.
    private func preview(of photo: Photo, asPublished: Bool = false, in scope: ExportScope, as caller: Caller)
        async throws -> JPEG?
    {
        do {
            let file = try await pictures.open(
                pictures.permit(
                    for: photo.id, size: .preview, isForOutsiders: asPublished, in: scope.project.slug, as: caller))
            return JPEG(try await onDiskThread { try file.read(upTo: file.size()) })
        } catch let problem as Problem where problem.code == .pictureUnreadable {
            return nil
        }
    }
}

extension ReportQueries {
    /// Returns the chosen reports that have photos, in the order in which they were taken.
    fileprivate func details(in scope: ExportScope, _ redaction: Redaction) throws -> [ReportDetail] {
        let photos: SQL = "SELECT 1 FROM photos WHERE report_key IN (SELECT key FROM reports WHERE \(scope.condition))"
        guard try db.count(photos, upTo: PDFExport.maxPhotos + 1) <= PDFExport.maxPhotos else {
            throw Problem.limitReached(
                "A PDF holds at most \(PDFExport.maxPhotos.counting("photo")). Narrow the choice with a filter.")
        }
        let hasPhotos: SQL = "\(scope.condition) AND EXISTS (SELECT 1 FROM photos WHERE report_key = reports.key)"
        return try all(where: hasPhotos, in: scope.access, order: .asTaken).map {
            try ReportDetail(
                project: scope.access.payload, report: redaction.applied(to: $0),
                form: db.forms.form(describing: $0, in: scope.access),
                reviews: [])
        }
    }
}
