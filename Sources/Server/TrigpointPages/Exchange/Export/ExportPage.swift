import HTML
import TrigpointAPI
import TrigpointCommon
import TrigpointOperations
import TrigpointRoutes
import TrigpointServices

extension Pages {
    static let export: PathTemplate = "\(prefix: project)/export"
}

extension PageRoutes {
    mutating func addExportPage(_ services: Services, _ evidence: EvidenceExport) {
        addScreen(Pages.export) { context, _ in
            let project = try await services.projects.project(context.slug, as: context.caller)
            if try context.query(.layer) == .tasks {
                _ = try await services.projects.project(context.slug, as: context.caller, needing: .reviewer)
            }
            if try context.query(.layer) == .areas { try project.requireExportOfAreas() }
            return try await ExportScreen(
                project: project, layer: context.query(.layer) ?? .reports, filter: context.filter,
                selection: context.query(.reports),
                count: services.reports.count(in: context.slug, matching: context.filter, as: context.caller),
                fields: services.forms.forms(of: context.slug, as: context.caller).forms.distinctFields,
                origin: context.caller.origin,
                fingerprint: project.grants(.reviewer) ? evidence.publicKey().fingerprint : nil
            ).screen
        }
    }
}

private struct ExportScreen {
    let project: Project
    let layer: ExportLayer
    let filter: ReportFilter
    let selection: ReportSelection?
    let count: MatchCount
    let fields: [FormField]
    let origin: String
    /// Of the key that seals evidence bundles. Nil for someone who cannot export one.
    let fingerprint: String?

    private var exportArguments: [Argument] {
        [Argument(.layer, layer), Argument(.reports, selection)] + filter.arguments
    }
    private var isMember: Bool { project.grants(.viewer) }

    private var title: String {
        switch layer {
        case .paths: localized("Export paths")
        case .areas: localized("Export areas")
        case .tasks: localized("Export tasks")
        default: localized("Export")
        }
    }

    var screen: Screen {
        let what =
            selection.map { $0.ids.count.counting("ticked report") }
            ?? (filter == ReportFilter() ? count.readable : localized("\(count.readable) that match your filters"))
        let sections: [ExportLayer: Screen.Section] = [.paths: .paths, .areas: .areas, .tasks: .tasks]
        let leads: [ExportLayer: String] = [
            .reports: what, .tasks: localized("A row for every task, with its parcel, its decision and its findings."),
        ]
        return Screen(localized("Export"), in: (project, sections[layer] ?? .reports)) {
            pageHeading(title, lead: leads[layer])
            panel(localized("Tables and maps")) {
                Tag.ul("rows") {
                    if isMember { row("Excel", localized("A workbook with real dates and numbers.")) { link(.xlsx) } }
                    row(
                        "CSV", localized("For any spreadsheet. Take semicolons if yours writes 1,5 for one and a half.")
                    ) {
                        link(.csv, localized("Commas"))
                        link(.csv, localized("Semicolons"), Argument(.semicolons, true))
                    }
                    row("GeoJSON", localized("For QGIS and web maps.")) { link(.geojson) }
                    row("KML", localized("For Google Earth.")) { link(.kml) }
                    row("GPX", localized("For navigation devices.")) { link(.gpx) }
                    if isMember {
                        row("GeoPackage", localized("For QGIS and ArcGIS.")) { link(.gpkg) }
                    }
                    if isMember, layer != .tasks {
                        row("Shapefile", localized("For older GIS programs. It cuts long names and texts.")) {
                            link(.shp)
                        }
                    }
                }
            }
            if layer == .reports {
                if isMember { photos }
                liveLayerPanel
                if project.grants(.owner) {
                    panel(
                        localized("The whole project"),
                        lead: localized("Everything in it, whatever the filters, for moving it to another server.")
                    ) {
                        Tag.div("actions") {
                            Tag.a("button", .href(project.exportURL(.archive))) { localized("Download the archive") }
                        }
                    }
                }
            }
        }
    }

    private var photos: HTML {
        panel(localized("With photos")) {
            Tag.ul("rows") {
                row("KMZ", localized("For Google Earth, with the pictures inside.")) { link(.kmz) }
                row(
                    localized("Progress report"),
                    localized("A PDF for a client, with your logo, a summary and captions.")
                ) {
                    Tag.a(
                        "button",
                        .href(
                            Pages.progressReport.filled(
                                with: [Argument(.project, project.slug), Argument(.reports, selection)]
                                    + filter.arguments))
                    ) { localized("Prepare") }
                }
                if project.grants(.reviewer), selection == nil {
                    row(
                        localized("Client gallery"),
                        localized("A secret link that always shows the approved photos that match.")
                    ) {
                        Tag.a(
                            "button",
                            .href(Pages.newGallery.filled(with: [Argument(.project, project.slug)] + filter.arguments))
                        ) { localized("Share") }
                    }
                }
                row(
                    localized("Stamped copies"),
                    localized("A ZIP of JPEGs that carry the time, the position and the job.")
                ) {
                    link(.zip, localized("Stamp only"), Argument(.stamp, true))
                    link(.zip, localized("With marks"), Argument(.stamp, true), Argument(.marks, true))
                }
                row(
                    localized("Evidence sheets"),
                    localized("A PDF with a page for each photo, without private fields and reviewers’ reasons.")
                ) { link(.pdf) }
                if project.grants(.contributor) {
                    row(
                        localized("Evidence sheets for your own files"),
                        localized("The same, with private fields and reviewers’ reasons.")
                    ) {
                        link(.pdf, localized("Download in full"), Argument(.includesPrivate, true))
                    }
                }
                if let fingerprint {
                    row(
                        localized("Evidence bundle"),
                        localized("Sealed, for an auditor. It holds private fields and reviewers’ reasons.") + " "
                            + checkingAdvice(at: origin, fingerprint: fingerprint)
                    ) {
                        link(.evidence)
                    }
                }
            }
            Tag.form("form", .method("get"), .action(API.export.path.url(project))) {
                for argument in exportArguments + [Argument(.exportFormat, .zip)] {
                    if let text = argument.text { Tag.input(.type("hidden"), .name(argument.name), .value(text)) }
                }
                Form().select(
                    Parameter.folderField.name, localized("Originals in a ZIP, with an index"),
                    options: [("", localized("In one folder")), ("status", localized("In folders by status"))]
                        + fields.map { ($0.key, localized("In folders by \($0.shownTitle)")) })
                Tag.div("actions") { Tag.button("button") { localized("Download the originals") } }
            }
        }
    }

    private var liveLayerPanel: HTML {
        let signIn =
            project.isPublic
            ? "" : " " + localized("Under Basic authentication, give a token from your account page as the password.")
        return panel(
            localized("A live layer"),
            lead: localized("In QGIS, add a “WFS / OGC API - Features” layer with this address.") + signIn
        ) {
            Tag.div("inline") {
                Tag.input(
                    .id("ogc"), .value(origin + OGC.landing.pattern), .readonly(),
                    .aria("label", localized("Address for QGIS")))
                Tag.button("button", .type("button"), .data("copies", "ogc")) { localized("Copy") }
            }
        }
    }

    private func row(_ name: String, _ purpose: String, @HTMLBuilder links: () -> HTML) -> HTML {
        listRow(name, detail: purpose, actions: links)
    }

    private func link(_ format: ExportFormat, _ label: String = localized("Download"), _ more: Argument...) -> HTML {
        let url = API.export.path.filled(
            with: [Argument(.project, project.slug), Argument(.exportFormat, format)] + exportArguments + more)
        return Tag.a("button", .href(url), .aria("label", "\(label): \(format)")) { label }
    }
}

/// Says how an auditor checks an evidence bundle.
func checkingAdvice(at origin: String, fingerprint: String) -> String {
    localized("They check it at \(origin)/verify with this fingerprint, which you send separately: \(fingerprint)")
}
