import HTML
import TrigpointAPI
import TrigpointCommon
import TrigpointCore
import TrigpointRoutes
import TrigpointServices

/// The front page of a project's public site.
struct FrontScreen {
    private let page: FrontPage

    init(_ context: PageContext, _ services: Services) async throws {
        page = try await services.publicSites.frontPage(of: context.slug)
    }

    private var project: Project { page.project }

    var screen: Screen {
        var screen = Screen(project.name, .site, in: (project, .reports)) {
            Tag.header("site-lead") {
                Tag.h1 { project.name }
                Tag.p("prose") {
                    project.description.nonEmpty
                        ?? localized("Tell us what needs clearing up, and see what is being done about it.")
                }
                if project.acceptsAnonymousReports {
                    Tag.a("button primary huge", .href(Pages.sendReport.url(project))) { localized("Report a problem") }
                    Tag.small { localized("It takes a minute, and you need no account.") }
                }
            }
            if let totals = page.figures.totals, totals.count > 0 { figures(totals) }
            Tag.div("site-reports") {
                reportMap(of: project)
                newest
            }
            if !page.fixes.isEmpty { fixes }
            if !page.figures.blackspots.isEmpty { blackspots }
        }
        screen.preview = LinkPreview(of: project, at: Pages.project, showing: page.fixes.first)
        return screen
    }

    private func figures(_ totals: Dashboard) -> HTML {
        let usual = totals.medianHoursToClean.map {
            (localized("Usual time to fix"), Duration.seconds(max($0 * 3600, 60)).readable)
        }
        return keyFigures(
            [(localized("Reported"), totals.count.grouped), (localized("Fixed"), totals.cleanedCount.grouped)]
                + (usual.map { [$0] } ?? []))
    }

    private var newest: HTML {
        Tag.section("site-section") {
            Tag.h2 { localized("Latest reports") }
            if page.newest.isEmpty {
                Tag.p("muted") { localized("No reports yet") }
            } else {
                Tag.ul("panel rows") { for report in page.newest { reportRow(report, in: project, forms: page.forms) } }
                Tag.a(.href(Pages.project.url(project, Argument(.view, .grid)))) { localized("See all reports") }
            }
        }
    }

    private var fixes: HTML {
        Tag.section("site-section") {
            Tag.h2 { localized("Recently fixed") }
            Tag.ul("fixes") {
                for report in page.fixes {
                    Tag.li {
                        Tag.a(.href(report.url(in: project))) {
                            Tag.div("fix-pair") {
                                for (label, photo) in [
                                    (localized("Before"), report.photos.first),
                                    (localized("After"), report.afterPhotos?.first),
                                ] {
                                    Tag.figure {
                                        Tag.img(.src(photo?.cardURL ?? ""), .alt(""), .loading("lazy"))
                                        Tag.figcaption { label }
                                    }
                                }
                            }
                            Tag.strong { report.shortName(among: page.forms) }
                        }
                        Tag.small {
                            [report.locality, report.cleanedAt?.readableDay(in: project)].compactMap(\.self).joined(
                                separator: " · ")
                        }
                    }
                }
            }
        }
    }

    private var blackspots: HTML {
        Tag.section("site-section") {
            Tag.h2 { localized("Most reported in the last \(PublicSites.blackspotDays) days") }
            Tag.ol("panel rows") {
                for (index, spot) in page.figures.blackspots.enumerated() {
                    let box = BoundingBox(spot.bbox.map(\.description).joined(separator: ","))
                    Tag.li {
                        Tag.div("row-text") {
                            Tag.a(.href(Pages.project.url(project, Argument(.bbox, box)))) {
                                spot.nearestPlace ?? String(index + 1)
                            }
                            Tag.small {
                                localized("Reports: \(spot.count.grouped). Still open: \(spot.openCount.grouped).")
                            }
                        }
                    }
                }
            }
        }
    }
}

private func reportMap(of project: Project) -> HTML {
    Tag.div(
        "site-map needs-script", .data("embedded", API.clusters.path.url(project)),
        .data("reports", API.reports.path.url(project)), .data("pages", Pages.project.url(project)),
        .data("filter", "open=true")
    ) {
        Tag.div("map", .role("region"), .aria("label", localized("Map of the reports")))
        Tag.aside("panel embedded-report", .hidden(), .aria("label", localized("Report")), .aria("live", "polite"))
    }
}

/// Renders a report as one row of a resident's list. `action` replaces its status.
func reportRow(_ report: Report, in project: Project, forms: [ReportForm], action: HTML? = nil) -> HTML {
    Tag.li("report-row") {
        Tag.span("photo-frame") {
            if let photo = report.photos.first { Tag.img(.src(photo.thumbnailURL), .alt(""), .loading("lazy")) }
        }
        Tag.div("row-text") {
            Tag.a(.href(report.url(in: project))) { report.shortName(among: forms) }
            Tag.small {
                [report.locality, report.isUndated == true ? nil : report.createdAt.readableDay(in: project)]
                    .compactMap(\.self).joined(separator: " · ")
            }
        }
        action ?? report.statusBadge(in: project)
    }
}

extension Report {
    /// Its title, or else its kind.
    func shortName(among forms: [ReportForm]) -> String {
        let kind = forms.first { $0.key == self.form }?.fields.first(where: \.kind.hasChoices).flatMap {
            fields[$0.key]?.entries.first
        }
        return self.title.nonEmpty ?? kind?.asLine(maxLength: 60).asLabel.translatedWord ?? localized("Report")
    }

    var locality: String? { self.address ?? self.ward ?? self.town?.readable }

    func statusBadge(in project: Project) -> HTML {
        Tag.span("badge status-badge", .data("meaning", project.settings.meaning(of: status).description)) {
            status.asLabel.translatedWord
        }
    }
}

extension Timestamp {
    func readableDay(in project: Project) -> String { project.zone.localTime(at: self).date.readable }
}
