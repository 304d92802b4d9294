import HTML
import HTTPServer
import TrigpointAPI
import TrigpointCommon
import TrigpointRoutes
import TrigpointServices

struct DashboardScreen {
    private let project: Project
    private let dashboard: Dashboard
    private let fields: [FormField]
    private let form: Form

    init(_ context: PageContext, _ services: Services) async throws {
        dashboard = try await services.dashboards.dashboard(
            of: context.slug, matching: context.filter, kindField: context.query(.kindField), as: context.caller)
        project = try await services.projects.project(context.slug, as: context.caller)
        fields = try await services.forms.forms(of: context.slug, as: context.caller).forms.distinctFields.filter(
            \.kind.hasChoices)
        form = Form(values: context.request.query.merging([Parameter.kindField.name: dashboard.kindField ?? ""]) { $1 })
    }

    var screen: Screen {
        Screen("Dashboard", .wide, in: (project, .cleanUp)) {
            cleanUpNavigation(project, current: Pages.dashboard)
            pageHeading("Dashboard", lead: "Duplicates and rejected reports are left out.")
            controls
            if dashboard.count == 0 {
                emptyState("No reports", "Figures appear here as soon as there is a report in these days.")
            } else {
                figures
                panel(
                    "Reports by \(dashboard.periodUnit)",
                    lead: dashboard.undatedCount > 0
                        ? "Without the \(dashboard.undatedCount.counting("report")) with no date." : nil
                ) { if !dashboard.periods.isEmpty { PeriodChart(dashboard).html } }
                Tag.div("share-panels") {
                    if let key = dashboard.kindField {
                        panel("By \((fields.first { $0.key == key }?.title ?? key.asLabel).lowercased())") {
                            shareChart(dashboard.kinds, rest: "Other or not given")
                        }
                    }
                    panel("By area") { shareChart(dashboard.areas, rest: "Elsewhere") }
                }
            }
        }
    }

    private var controls: HTML {
        Tag.form("analysis-controls", .action(Pages.dashboard.url(project))) {
            form.input("from", "From", .type("date"))
            form.input("to", "Until", .type("date"))
            if fields.count > 1 {
                form.select(Parameter.kindField.name, "Count by", options: fields.map { ($0.key, $0.title) })
            }
            Tag.div("actions") { Tag.button("button") { "Show" } }
        }
    }

    private var figures: HTML {
        let median = dashboard.medianHoursToClean.map { hours in
            hours < 1
                ? "\((hours * 60).fixed(0)) min"
                : hours < 48 ? "\(hours.fixed(1)) hours" : "\((hours / 24).fixed(1)) days"
        }
        let all = [
            ("Reports", dashboard.count.grouped), ("Open", dashboard.openCount.grouped),
            ("Cleaned", dashboard.cleanedCount.grouped),
            ("Median time to clean", median ?? "Not known"),
        ]
        return keyFigures(all)
    }
}
