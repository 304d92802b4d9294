/// The file format of an export.
public struct ExportFormat: Hashable, ParameterValue {
    public static let geojson = Self(name: "geojson")
    public static let csv = Self(name: "csv")
    /// A workbook with typed cells, whose times are in the project's zone.
    public static let xlsx = Self(name: "xlsx")
    public static let kml = Self(name: "kml")
    /// KML with the photos' previews.
    public static let kmz = Self(name: "kmz")
    public static let gpx = Self(name: "gpx")
    /// A GeoPackage. Like `shp`, it needs GDAL on the server.
    public static let gpkg = Self(name: "gpkg")
    /// A Shapefile in a ZIP.
    public static let shp = Self(name: "shp")
    /// A ZIP of the original photos, with an index.
    public static let zip = Self(name: "zip")
    /// The evidence sheets: a page for each photo, with all of its facts.
    public static let pdf = Self(name: "pdf")
    /// A progress report for a client, as a PDF.
    public static let progress = Self(name: "progress")
    public static let evidence = Self(name: "evidence")
    /// The whole project, for import on another server.
    public static let archive = Self(name: "archive")

    public static let all = [geojson, csv, xlsx, kml, kmz, gpx, gpkg, shp, zip, pdf, progress, evidence, archive]
    public static var expectation: String { "one of \(all.map(\.description).joined(separator: ", "))" }

    public let description: String

    public init?(_ text: String) {
        guard let known = Self.all.first(where: { $0.description == text }) else { return nil }
        self = known
    }

    private init(name: String) { description = name }
}

/// The kind of data to export.
public struct ExportLayer: Hashable, ParameterValue {
    public static let reports = Self(name: "reports")
    public static let paths = Self(name: "paths")
    public static let areas = Self(name: "areas")
    public static let tasks = Self(name: "tasks")

    public static let all = [reports, paths, areas, tasks]
    public static let expectation = "reports, paths, areas or tasks"

    public let description: String

    public init?(_ text: String) {
        guard let known = Self.all.first(where: { $0.description == text }) else { return nil }
        self = known
    }

    private init(name: String) { description = name }
}
