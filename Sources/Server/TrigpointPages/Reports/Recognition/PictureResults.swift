import HTML
import TrigpointAPI
import TrigpointCommon
import TrigpointRoutes
import TrigpointServices

/// The reports that a search by picture finds, in place of a `ReportGrid`.
struct PictureResults {
    private let listing: ReportListing
    private let found: PictureMatches

    init(_ listing: ReportListing, _ search: PictureSearch, as caller: Caller) async throws {
        self.listing = listing
        found = try await search.matches(
            for: listing.picture, in: listing.project.slug, matching: listing.filter, limit: ReportListing.pageSize,
            as: caller)
    }

    /// Each report, with the photo that fits in front.
    private var reports: [Report] {
        found.matches.map { match in
            var report = match.report
            report.properties.photos =
                report.photos.filter { $0.id == match.photo } + report.photos.filter { $0.id != match.photo }
            return report
        }
    }

    @HTMLBuilder var html: HTML {
        listing.summary(count: .exactly(found.matches.count))
        if !found.isComplete {
            Tag.p("callout") { localized("Some photos have yet to be looked at, so more may be found later.") }
        }
        if found.matches.isEmpty {
            emptyState(
                localized("No picture matches"),
                localized(
                    "Say in plain English what it shows, such as “yellow excavator”. For a serial number, use Search."))
        } else {
            Tag.p("muted") {
                localized("The best matches come first. They are a machine’s guess, and can be wrong.")
                if listing.view != .table {
                    " "
                    localized("The map follows only the other filters.")
                }
            }
            listing.view == .table ? listing.table(reports) : listing.cards(reports)
        }
    }
}
