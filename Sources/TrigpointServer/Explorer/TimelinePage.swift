import HTML
import TrigpointAPI

extension Pages {
    static let timeline: PathTemplate = "\(prefix: project)/timeline"
}

extension Routes {
    /// A job, or whatever else the filters choose, day by day.
    mutating func addTimelinePage(_ features: Features) {
        addScreen(Pages.timeline) { call, _ in
            let listing = try await ReportListing(call, features, view: .timeline)
            let page = try PageRequest(limit: ReportListing.pageSize, cursor: call.query(.cursor))
            return try await timelineScreen(
                listing,
                reports: features.reports.reports(
                    in: call.slug, matching: listing.filter, page, order: .asTaken, as: call.caller),
                count: features.reports.count(in: call.slug, matching: listing.filter, as: call.caller))
        }
    }
}

private func timelineScreen(_ listing: ReportListing, reports: FeatureCollection<Report>, count: Tally) -> Screen {
    let project = listing.project
    let subjects = listing.filter.fields.sorted { $0.key < $1.key }.map {
        "\(listing.title(ofField: $0)) \($1.readable)"
    }
    let title = subjects.isEmpty ? say("Timeline") : subjects.joined(separator: ", ")
    let days = Dictionary(grouping: reports.features) { $0.localTime(in: project).date }.sorted { $0.key < $1.key }
    return Screen(title, .wide, in: (project, .photos)) {
        pageHeading(title, lead: say("Day by day, oldest first. Tick two reports to compare them."))
        Tag.div(.data("results")) {
            listing.summary(count: count)
            if count == .zero { listing.nothingMatches }
            Tag.ol("timeline days", .data("items")) {
                for (day, reports) in days {
                    Tag.li(.data("day", day.description)) {
                        Tag.h2 { day.readable }
                        listing.cards(reports)
                    }
                }
            }
            listing.moreLink(reports.nextCursor)
        }
        listing.tickBar
    }
}
