import HTML
import TrigpointAPI
import TrigpointCommon
import TrigpointRoutes
import TrigpointServices

extension PageRoutes {
    /// Adds the timeline page, which shows the filtered reports, such as those of one job, day by day.
    mutating func addTimelinePage(_ services: Services) {
        addScreen(Pages.timeline) { context, _ in
            let listing = try await ReportListing(context, services, view: .timeline)
            let page = try PageRequest(limit: ReportListing.pageSize, cursor: context.query(.cursor))
            return try await timelineScreen(
                listing,
                reports: services.reports.reports(
                    in: context.slug, matching: listing.filter, page, order: .asTaken, as: context.caller),
                count: services.reports.count(in: context.slug, matching: listing.filter, as: context.caller))
        }
    }
}

private func timelineScreen(_ listing: ReportListing, reports: FeatureCollection<Report>, count: MatchCount) -> Screen {
    let project = listing.project
    let subjects =
        [listing.job?.label].compactMap(\.self)
        + listing.filter.fields.sorted { $0.key < $1.key }.map {
            "\(listing.title(ofField: $0)) \($1.readable)"
        }
    let title = subjects.isEmpty ? localized("Timeline") : subjects.joined(separator: ", ")

    return Screen(title, .wide, in: (project, .reports)) {
        pageHeading(title, lead: localized("Day by day, oldest first. Tick two reports to compare them."))
        Tag.div(.data("results")) {
            listing.summary(count: count)
            if count == .zero { listing.nothingMatches }
            listing.days(reports.features)
            listing.moreLink(reports.nextCursor)
        }
        listing.bulkActionBar
    }
}
