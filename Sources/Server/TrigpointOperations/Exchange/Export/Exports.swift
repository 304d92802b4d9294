import Database
import Formats
import TrigpointAPI
import TrigpointCommon
import TrigpointServices
import TrigpointStore
import ZIP

/// Exports a project's data as a file. All checks run before the first byte is sent, while an error can be returned.
package struct Exports: Sendable {
    let pdf: PDFExport
    package let evidence: EvidenceExport
    let photos: PhotoExports
    let findings: Findings
    let archives: Archives
    let gdal: GDAL
    let store: Store

    package func file(_ request: ExportRequest, of slug: String, as caller: Caller) async throws -> Download {
        let (scope, table) = try await store.read { db in
            let access = try db.projects.find(slug, for: caller, needing: request.neededRole)
            if request.layer == .areas { try access.requireExportOfAreas() }
            return try (
                ExportScope(request.choice, isForClient: request.format == .progress, in: access, db),
                ReportTable(of: access, origin: caller.origin, db)
            )
        }
        let reports = ReportLayer(store: store, scope: scope, table: table)
        let layer: any Layer =
            switch request.layer {
            case .paths: PathLayer(store: store, scope: scope)
            case .areas: AreaLayer(store: store, scope: scope)
            case .tasks: TaskLayer(store: store, scope: scope, findings: findings)
            default: reports
            }
        let body: Download.Content =
            switch request.format {
            case .pdf: try await pdf.body(of: scope, includingPrivate: request.includesPrivate, as: caller)
            case .progress:
                try await pdf.progressReport(
                    of: scope,
                    request.progress
                        ?? ProgressOptions(
                            title: nil, summary: nil, photosPerPage: nil, showsMarks: nil, showsNotes: nil),
                    as: caller)
            case .evidence: try await evidence.body(of: scope)
            case .geojson: text(of: layer, GeoJSONWriter())
            case .csv:
                text(of: layer, CSVWriter(columns: try await layer.columns(), usesSemicolons: request.usesSemicolons))
            case .xlsx: try await workbook(of: layer, named: request.layer.description, in: scope.access.project)
            case .kml: text(of: layer, KMLWriter(name: scope.title))
            case .gpx: text(of: layer, GPXWriter(name: scope.title))
            case .kmz: zip { try await photos.writeKMZ(of: layer, in: scope, to: $0, as: caller) }
            case .zip:
                zip {
                    try await photos.writeFiles(
                        of: reports, copiedAs: request.copyStyle, inFoldersBy: request.folderField,
                        usesSemicolons: request.usesSemicolons, to: $0)
                }
            case .archive: zip(try await archives.writer(for: scope.access))
            default: try await converted(layer, named: request.layer.description, to: request.format)
            }
        let (mediaType, suffix, label) = request.format.file
        // A client gets the file, and should see their own job in its name.
        let job =
            request.format == .progress
            ? try await store.read { try $0.siteJobs.find(namedBy: scope.choice.filter, in: scope.access) } : nil
        let name = [
            job?.label ?? scope.choice.filter.client ?? scope.title,
            request.layer == .reports ? nil : request.layer.description, label,
        ]
        .compactMap(\.self)
        return Download(body, mediaType: mediaType, name: name.joined(separator: " "), extension: suffix)
    }

    func text(of layer: any Layer, _ writer: any FeatureWriter) -> Download.Content {
        .stream { output in try await layer.writeFile(with: writer, to: output) }
    }

    private func zip(_ fill: @escaping @Sendable (ZIPStream) async throws -> Void) -> Download.Content {
        .stream { output in
            let zip = try ZIPStream(date: store.clock().date, output: output)
            try await fill(zip)
            try await zip.finish()
        }
    }

    private func converted(
        _ layer: any Layer, named name: String, to format: ExportFormat
    ) async throws -> Download.Content {
        struct Failure: Error { let cause: String }
        let scratch = try await ScratchFolder(in: store.folder)
        try await gdal.convert(["--version"], in: scratch, failure: Failure.init)
        try await scratch.write("rows.geojson") { try await layer.writeFile(with: GeoJSONWriter(), to: $0) }
        let (driver, target, options) =
            format == .gpkg
            ? ("GPKG", "\(name).gpkg", [])
            : ("ESRI Shapefile", "\(name).shp", ["-lco", "ENCODING=UTF-8", "-oo", "DATE_AS_STRING=YES"])
        let files = [scratch.path(target), scratch.path("rows.geojson")]
        try await gdal.convert(
            ["-f", driver, "-nln", name, "-nlt", layer.geometryType] + options + files, in: scratch,
            failure: Failure.init)
        guard format == .shp else { return .file(try await scratch.open(target)) }
        return zip { zip in
            for part in ["shp", "shx", "dbf", "prj", "cpg"] {
                try await zip.add("\(name).\(part)", copying: scratch.open("\(name).\(part)"), compressing: true)
            }
        }
    }
}

extension ExportFormat {
    var isGeospatial: Bool { ![.pdf, .progress, .evidence, .zip, .archive].contains(self) }

    var file: (mediaType: String, suffix: String, label: String?) {
        switch self {
        case .pdf: ("application/pdf", "pdf", nil)
        case .progress: ("application/pdf", "pdf", "progress report")
        case .geojson: ("application/geo+json", "geojson", nil)
        case .csv: ("text/csv; charset=utf-8", "csv", nil)
        case .xlsx: ("application/vnd.openxmlformats-officedocument.spreadsheetml.sheet", "xlsx", nil)
        case .kml: (PathFile.kml.mediaType, "kml", nil)
        case .kmz: ("application/vnd.google-earth.kmz", "kmz", nil)
        case .gpx: (PathFile.gpx.mediaType, "gpx", nil)
        case .gpkg: ("application/geopackage+sqlite3", "gpkg", nil)
        case .shp: ("application/zip", "shp.zip", nil)
        case .zip: ("application/zip", "zip", "photos")
        default: ("application/zip", "zip", description)
        }
    }
}
