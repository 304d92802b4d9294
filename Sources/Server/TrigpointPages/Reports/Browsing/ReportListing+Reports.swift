import HTML
import TrigpointAPI
import TrigpointCommon
import TrigpointRoutes
import TrigpointServices

extension ReportListing {
    func cards(_ reports: some Sequence<Report>) -> HTML {
        Tag.ul("photo-grid", .data("items")) {
            for report in reports {
                Tag.li {
                    card(report)
                    if hasTicks { tick(report) }
                }
            }
        }
    }

    func days(_ reports: [Report], newestFirst: Bool = false) -> HTML {
        let days = Dictionary(grouping: reports) { $0.localTime(in: project).date }.sorted {
            newestFirst ? $0.key > $1.key : $0.key < $1.key
        }
        return Tag.ol("timeline days", .data("items")) {
            for (day, reports) in days {
                Tag.li(.data("day", day.description)) {
                    Tag.h2 { day.readable }
                    cards(reports)
                }
            }
        }
    }

    func table(_ reports: [Report]) -> HTML {
        let fields = forms.filter { $0.key == filter.form ?? $0.key }.distinctFields
        let titles =
            [localized("Report"), localized("Taken"), localized("Status")] + fields.map(\.shownTitle)
            + (forms.count > 1 ? [localized("Content type")] : [])
        return Tag.div("report-table") {
            Tag.table(.aria("label", localized("Reports"))) {
                Tag.thead {
                    Tag.tr {
                        if hasTicks { Tag.td() }
                        for title in titles + [localized("Author")] { Tag.th { title } }
                    }
                }
                Tag.tbody(.data("items")) { for report in reports { row(report, fields: fields) } }
            }
        }
    }

    /// The bar of bulk actions. The script shows it while reports are ticked, and adds their ids to its links.
    var bulkActionBar: HTML {
        Tag.section(
            "tick-bar", .data("tick-bar", "\(ReportSelection.maxCount)"), .aria("label", localized("Ticked reports")),
            .hidden()
        ) {
            Tag.strong(.role("status"))
            Tag.div("actions") {
                if project.canSendCrews {
                    Tag.a("button primary", .href(Pages.newRound.url(project))) { localized("Send a crew") }
                }
                if project.grants(.reviewer), project.isPublic, project.has(.holdForRelease) {
                    Tag.a("button", .href(Pages.releases.url(project))) { localized("Release") }
                }
                if project.grants(.reviewer), project.has(.cleanUps) {
                    Tag.a("button", .href(Pages.merge.url(project)), .data("needs", "2+")) { localized("Merge") }
                }
                if project.grants(.contributor) {
                    Tag.a(
                        project.canSendCrews ? "button" : "button primary", .href(Pages.editValues.url(project)),
                        .data("returns", view.rawValue)
                    ) {
                        localized("Edit values")
                    }
                }
                if project.grants(.reviewer) || project.grants(.contributor) && project.has(.jobs) {
                    Tag.a("button", .href(Pages.moveReports.url(project))) { localized("Move") }
                }
                if project.grants(.contributor) {
                    Tag.a("button", .href(Pages.deleteReports.url(project))) { localized("Move to bin") }
                }
                if project.grants(.viewer) { Tag.a("button", .href(Pages.mail.url(project))) { localized("E-mail") } }
                if project.offers(.seeJobs) {
                    Tag.a("button", .href(Pages.progressReport.url(project))) { localized("Progress report") }
                } else if project.grants(.viewer) {
                    Tag.a("button", .href(project.exportURL(.pdf))) { "PDF" }
                }
                Tag.a("button", .href(Pages.export.url(project))) { localized("Export") }
                Tag.a("button", .href(Pages.compare.url(project)), .data("needs", "2")) { localized("Compare") }
            }
            Tag.div("actions") {
                Tag.button("button quiet", .type("button"), .data("ticks", "all")) { localized("Tick all") }
                Tag.button("button quiet", .type("button"), .data("ticks", "none")) { localized("Untick") }
            }
        }
    }

    private func card(_ report: Report) -> HTML {
        Tag.a("photo-card", link(to: report)) {
            Tag.div("photo-frame") {
                if report.photos.isEmpty { Tag.small("no-photo") { localized("No photo") } }
                thumbnail(report)
                if report.documents != nil { Tag.span("badge document-badge") { "PDF" } }
                let videos = report.photos.compactMap(\.video)
                if let video = videos.first { videoBadge(seconds: video.durationS) }
                if case let count = report.photos.count - videos.count, report.photos.count > 1 {
                    badge(count > 0 ? count.counting("photo") : videos.count.counting("video"))
                }
                if project.settings.statuses.count > 1 { status(report) }
            }
            Tag.strong {
                filter.job == nil ? report.headline : report.title.nonEmpty ?? report.subject ?? report.headline
            }
            if let value = leadingValue(of: report) { Tag.span("card-value") { value } }
            Tag.small { report.readableTime(in: project) }
            if report.awaitsRelease == true { Tag.small { localized("Waits for a check") } }
        }
    }

    private func row(_ report: Report, fields: [FormField]) -> HTML {
        Tag.tr {
            if hasTicks { Tag.td { tick(report) } }
            Tag.td {
                Tag.a("table-report", link(to: report)) {
                    Tag.span("photo-frame") { thumbnail(report) }
                    Tag.strong { report.headline }
                }
            }
            Tag.td { report.readableTime(in: project) }
            Tag.td { status(report) }
            for field in fields { Tag.td { report.fields[field.key].map(field.shortText) ?? "" } }
            if forms.count > 1 { Tag.td { forms.first { $0.key == report.form }?.name ?? report.form } }
            Tag.td { report.author?.shownName ?? "" }
        }
    }

    /// Returns the value to show on a card: that of the first filled field that is not filtered to a single value.
    private func leadingValue(of report: Report) -> String? {
        if let job = report.job, filter.fields[SiteJob.field] == nil {
            return report.title.isEmpty || filter.job != nil ? report.author?.shownName : job.label
        }
        let field = forms.first { $0.key == report.form }?.fields.first {
            filter.fields[$0.key]?.value == nil && report.fields[$0.key] != nil
        }
        guard let field, let value = report.fields[field.key] else { return nil }
        let text = field.shortText(value)
        return field.kind == .number || field.kind == .yesNo ? "\(field.shownTitle): \(text)" : text
    }

    private func status(_ report: Report) -> HTML {
        let review = project.settings.review
        let outcome =
            report.status == review?.approved || project.settings.meaning(of: report.status) == .cleaned
            ? "approved" : report.status == review?.rejected ? "rejected" : nil
        return Tag.span("badge card-status", .data("outcome", outcome)) { report.status.asLabel.translatedWord }
    }

    private func tick(_ report: Report) -> HTML {
        Tag.label("report-tick") {
            Tag.input(
                .type("checkbox"), .value("\(report.id)"), .data("report-tick"),
                .aria("label", localized("Tick \(report.headline)")))
        }
    }

    @HTMLBuilder private func thumbnail(_ report: Report) -> HTML {
        if let photo = report.photos.first { Tag.img(.src(photo.thumbnailURL), .alt(""), .loading("lazy")) }
    }

    private func link(to report: Report) -> Attribute { .href(Pages.report.url(project, Argument(.report, report.id))) }
}

extension FormField {
    fileprivate func shortText(_ value: FieldValue) -> String {
        let text = String(value.description.prefix(200))
        return kind.hasChoices || kind == .yesNo ? text.translatedWord : text
    }
}
