import HTML
import TrigpointAPI
import TrigpointCommon
import TrigpointRoutes
import TrigpointServices

extension Pages {
    static let releases: PathTemplate = "\(prefix: moderation)/releases"
    static let releaseReport: PathTemplate = "\(prefix: report)/release"
}

extension PageRoutes {
    mutating func addReleasePages(_ services: Services) {
        addScreen(Pages.releases) { context, form in
            try await ReleaseScreen(context, sent: form, services).screen
        } onSubmit: { context, form in
            _ = try await services.releases.release(form.release(), in: context.slug, as: context.caller)
            return context.redirect(to: Pages.releases, notice: .released)
        }
        let reportScreen: ScreenBuilder = { try await ReportScreen($0, sent: $1, services).screen }
        addForm(Pages.releaseReport, on: reportScreen) { context, form in
            let seen = try BulkEdit.ReportVersion(id: context.path(.report), version: form.optional("version"))
            _ = try await services.releases.release(Release(reports: [seen]), in: context.slug, as: context.caller)
            return context.redirect(to: Pages.report, notice: .released)
        }
    }
}

extension Form {
    /// Reads the chosen reports. Each has a control named after its id, whose value is the version that was shown.
    func seenReports() throws(Problem) -> [BulkEdit.ReportVersion] {
        var seen: [BulkEdit.ReportVersion] = []
        for id: Report.ID in tickedIDs("report.") {
            seen.append(.init(id: id, version: try required("report.\(id)", as: Int.self)))
        }
        return seen
    }

    fileprivate func release() throws(Problem) -> Release {
        let seen = try seenReports()
        return Release(reports: seen.isEmpty ? nil : seen, before: try optional("before"))
    }
}

extension Report {
    /// Whether the public gets all of its photos without a release. Only members and the author can tell.
    var hasPhotosBeforeRelease: Bool { !self.photos.isEmpty && self.photos.allSatisfy { $0.hiding == .automatic } }
}

/// Renders the notice on a report's page that the report has not been released to the public yet.
@HTMLBuilder func releaseNotice(for report: Report, in project: Project, seesAll: Bool) -> HTML {
    if report.awaitsRelease == true, report.deletedAt == nil, report.withheld ?? .after == .after {
        Tag.div("callout release-notice") {
            if project.grants(.reviewer) {
                Tag.p {
                    report.hasPhotosBeforeRelease
                        ? localized(
                            "Not released: the public gets the photos’ public copies, but no text. Take out names first."
                        )
                        : localized(
                            "Not released: the public gets no text, and blurred photos. Take out names, faces and number plates first."
                        )
                }
                Tag.form(.method("post"), .action(Pages.releaseReport.url(project, Argument(.report, report.id)))) {
                    Tag.button("button primary", .name("version"), .value(String(report.version))) {
                        localized("Release")
                    }
                }
            } else if seesAll {
                Tag.p {
                    localized(
                        "Until a reviewer has checked this report, the public gets no text. Photos are blurred until faces are hidden."
                    )
                }
            } else {
                Tag.p {
                    localized(
                        "This report waits for a check. Until then, its text is hidden.")
                }
            }
        }
    }
}
