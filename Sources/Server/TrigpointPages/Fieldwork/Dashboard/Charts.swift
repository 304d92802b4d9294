import HTML
import TrigpointAPI
import TrigpointCommon

/// A chart with two bars for each period. Only the bars are SVG, which stretches to fit; the labels are HTML.
struct PeriodChart {
    private static let (height, step) = (1000, 10)

    private let dashboard: Dashboard
    /// The top of the scale: a round number that no bar exceeds.
    private let top: Int

    init(_ dashboard: Dashboard) {
        self.dashboard = dashboard
        let most = dashboard.periods.map { max($0.reported, $0.cleaned) }.max() ?? 0
        let scale = sequence(first: 1) { $0 * 10 }.first { $0 * 10 >= most } ?? 1
        top = max((most + 2 * scale - 1) / (2 * scale), 1) * 2 * scale
    }

    @HTMLBuilder var html: HTML {
        let periods = dashboard.periods
        legend([localized("Reported"), localized("Cleaned")])
        Tag.div("period-chart", .aria("hidden", "true")) {
            Tag.div("chart-scale") { for value in [top, top / 2, 0] { Tag.span { value.grouped } } }
            stretchedSVG(width: periods.count * Self.step, height: Self.height) {
                for (index, period) in periods.enumerated() { bars(period, at: index * Self.step) }
            }
            Tag.div("chart-periods") {
                for index in Set([0, periods.count - 1] + (periods.count > 6 ? [periods.count / 2] : [])).sorted() {
                    Tag.span { name(of: periods[index]) }
                }
            }
        }
        Tag.details {
            Tag.summary { localized("As a table") }
            table(
                localized("Reports over time"),
                headings: [dashboard.periodWording.heading, localized("Reported"), localized("Cleaned")]
            ) {
                for period in periods.reversed() {
                    Tag.tr {
                        for cell in [name(of: period), period.reported.grouped, period.cleaned.grouped] {
                            Tag.td { cell }
                        }
                    }
                }
            }
        }
    }

    private func bars(_ period: DashboardPeriod, at left: Int) -> HTML {
        SVG.group {
            Tag.title {
                localized("\(name(of: period)): \(period.reported.grouped) reported, \(period.cleaned.grouped) cleaned")
            }
            for (offset, count, style) in [
                (1, period.reported, "is-open" as Attribute), (5, period.cleaned, "is-cleaned"),
            ] where count > 0 {
                SVG.path(
                    style, .pathData("M\(left + offset) \(Self.height)h4v-\(max(count * Self.height / top, 6))h-4z"))
            }
        }
    }

    private func name(of period: DashboardPeriod) -> String {
        let words = period.start.readable.split(separator: " ")
        return words.suffix(["year": 1, "month": 2][dashboard.periodUnit] ?? 3).joined(separator: " ")
    }
}

extension Dashboard {
    /// The chart's title, and the heading of its table's first column.
    var periodWording: (title: String, heading: String) {
        switch periodUnit {
        case "day": (localized("Reports by day"), localized("Day"))
        case "week": (localized("Reports by week"), localized("Week"))
        case "month": (localized("Reports by month"), localized("Month"))
        default: (localized("Reports by year"), localized("Year"))
        }
    }
}

/// Renders a stacked bar of open and cleaned reports for each share.
@HTMLBuilder
func shareChart(_ shares: [DashboardShare], rest: String) -> HTML {
    let most = shares.map(\.count).max() ?? 1
    legend([localized("Open"), localized("Cleaned")])
    Tag.ul("share-chart") {
        for share in shares {
            Tag.li {
                Tag.span { share.name?.asLabel.translatedWord ?? rest }
                Tag.small { localized("\(share.openCount.grouped) open of \(share.count.grouped)") }
                stretchedSVG(width: most, height: 1) {
                    SVG.path("is-open", .pathData("M0 0h\(share.openCount)v1H0z"))
                    SVG.path("is-cleaned", .pathData("M\(share.openCount) 0H\(share.count)v1H\(share.openCount)z"))
                }
            }
        }
    }
}

private func legend(_ names: [String]) -> HTML {
    Tag.p("chart-legend", .aria("hidden", "true")) {
        for (name, style) in zip(names, ["is-open", "is-cleaned"] as [Attribute]) { Tag.span(style) { name } }
    }
}

private func stretchedSVG(width: Int, height: Int, @HTMLBuilder content: () -> HTML) -> HTML {
    SVG.svg(
        .viewBox(width: width, height: height), .preserveAspectRatio("none"), .aria("hidden", "true"),
        content: content)
}
