import HTML
import HTTPServer
import TrigpointAPI
import TrigpointCommon
import TrigpointRoutes
import TrigpointServices

struct DashboardScreen {
    private static let monthsShown = 12

    private let project: Project
    private let dashboard: Dashboard
    private let months: [WardMonth]
    private let fields: [FormField]
    private let form: Form
    private let filter: ReportFilter

    init(_ context: PageContext, _ services: Services) async throws {
        dashboard = try await services.dashboards.dashboard(
            of: context.slug, matching: context.filter, kindField: context.query(.kindField), as: context.caller)
        months = try await services.dashboards.wardMonths(
            of: context.slug, matching: context.filter, as: context.caller)
        filter = try context.filter
        project = try await services.projects.project(context.slug, as: context.caller)
        fields = try await services.forms.forms(of: context.slug, as: context.caller).forms.distinctFields.filter(
            \.kind.hasChoices)
        form = Form(values: context.request.query.merging([Parameter.kindField.name: dashboard.kindField ?? ""]) { $1 })
    }

    var screen: Screen {
        Screen(localized("Dashboard"), .wide, in: (project, .cleanUp)) {
            cleanUpNavigation(project, current: Pages.dashboard)
            pageHeading(
                localized("Dashboard"),
                lead:
                    localized(
                        "A report counts on the day it was made, and a clean-up on the day it was done. Duplicates and rejected reports are left out."
                    )
            )
            controls
            if dashboard.count == 0, dashboard.cleanedCount == 0 {
                emptyState(
                    localized("No reports"),
                    localized("Figures appear here as soon as there is a report in these days."))
            } else {
                figures
                panel(dashboard.periodWording.title, lead: undatedNote) {
                    if !dashboard.periods.isEmpty { PeriodChart(dashboard).html }
                }
                Tag.div("share-panels") {
                    if let key = dashboard.kindField {
                        panel(localized("By “\(fieldTitle(key))”")) {
                            shareChart(dashboard.kinds, rest: localized("Other or not given"))
                        }
                    }
                    panel(localized("By area")) { shareChart(dashboard.areas, rest: localized("Elsewhere")) }
                }
                if !months.isEmpty { wardTable }
            }
        }
    }

    private var undatedNote: String? {
        let reports = dashboard.undatedCount.counting("report")
        return dashboard.undatedCount > 0 ? localized("Without the \(reports) with no date.") : nil
    }

    private func fieldTitle(_ key: String) -> String { fields.first { $0.key == key }?.shownTitle ?? key.asLabel }

    private var wardTable: HTML {
        let shown = Set(months.map(\.month)).sorted().suffix(Self.monthsShown)
        let byWard = Dictionary(grouping: months.filter { shown.contains($0.month) }, by: \.ward)
        let wards = byWard.keys.sorted { ($0 == nil ? 1 : 0, $0 ?? "") < ($1 == nil ? 1 : 0, $1 ?? "") }.prefix(200)
        return Tag.section("site-section") {
            Tag.div("pin-advice") {
                Tag.h2 { localized("By ward and month") }
                Tag.div("actions") {
                    for format in [ExportFormat.xlsx, .csv] {
                        let arguments =
                            [Argument(.project, project.slug), Argument(.exportFormat, format)] + filter.arguments
                        Tag.a("button", .href(API.exportWardMonths.path.filled(with: arguments))) {
                            localized("Download \(format)")
                        }
                    }
                }
            }
            Tag.small {
                localized(
                    "Reported / cleaned, for up to the last \(Self.monthsShown) months. The downloads have them all.")
            }
            Tag.div("panel ward-table", .tabIndex(0), .role("region"), .aria("label", localized("By ward and month"))) {
                Tag.table {
                    Tag.thead { Tag.tr { for heading in [localized("Ward")] + shown { Tag.th { heading } } } }
                    Tag.tbody {
                        for ward in wards {
                            Tag.tr {
                                Tag.th { ward ?? localized("Elsewhere") }
                                for month in shown {
                                    let cell = byWard[ward]?.first { $0.month == month }
                                    Tag.td { "\((cell?.reported ?? 0).grouped) / \((cell?.cleaned ?? 0).grouped)" }
                                }
                            }
                        }
                    }
                }
            }
        }
    }

    private var controls: HTML {
        Tag.form("analysis-controls", .action(Pages.dashboard.url(project))) {
            form.input("from", localized("From"), .type("date"))
            form.input("to", localized("Until"), .type("date"))
            if fields.count > 1 {
                form.select(
                    Parameter.kindField.name, localized("Count by"), options: fields.map { ($0.key, $0.shownTitle) })
            }
            Tag.div("actions") { Tag.button("button") { localized("Show") } }
        }
    }

    private var figures: HTML {
        let median = dashboard.medianHoursToClean.map { hours in
            hours < 1
                ? localized("\((hours * 60).fixed(0)) min")
                : hours < 48 ? localized("\(hours.fixed(1)) hours") : localized("\((hours / 24).fixed(1)) days")
        }
        let all = [
            (localized("Reports"), dashboard.count.grouped), (localized("Open"), dashboard.openCount.grouped),
            (localized("Cleaned"), dashboard.cleanedCount.grouped),
            (localized("Median time to clean"), median ?? localized("Not known")),
        ]
        return keyFigures(all)
    }
}
