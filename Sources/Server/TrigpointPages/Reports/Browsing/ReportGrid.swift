import HTML
import TrigpointAPI
import TrigpointCommon
import TrigpointServices

/// The reports that match a filter. The page's script asks for them again whenever the filter or the map changes.
struct ReportGrid {
    let listing: ReportListing
    let reports: FeatureCollection<Report>
    let count: MatchCount
    let countWithoutPosition: MatchCount
    let reach: PhoneAccess
    /// The jobs whose names or documents have the words that are searched for.
    var jobs: [SiteJob] = []

    init(
        _ listing: ReportListing, from source: Reports, cursor: String?, reach: PhoneAccess, as caller: Caller
    ) async throws {
        let (slug, filter) = (listing.project.slug, listing.filter)
        var unplaced = filter
        (unplaced.bbox, unplaced.located) = (nil, false)
        (self.listing, self.reach) = (listing, reach)
        reports = try await source.reports(
            in: slug, matching: filter, PageRequest(limit: ReportListing.pageSize, cursor: cursor), as: caller)
        count = try await source.count(in: slug, matching: filter, as: caller)
        countWithoutPosition = try await source.count(in: slug, matching: unplaced, as: caller)
    }

    @HTMLBuilder var html: HTML {
        if count != .zero || listing.isFiltered {
            listing.summary(count: count, countWithoutPosition: countWithoutPosition)
        }
        if !jobs.isEmpty {
            Tag.p("matching-jobs") {
                localized("Jobs with these words in their details or documents:")
                " "
                for job in jobs { Tag.a(.href(job.url(Pages.job, in: listing.project) + "#documents")) { job.label } }
            }
        }
        if count == .zero {
            advice
        } else {
            listing.view == .table ? listing.table(reports.features) : listing.cards(reports.features)
        }
        listing.moreLink(reports.nextCursor)
    }

    @HTMLBuilder private var advice: HTML {
        let project = listing.project
        if listing.isFiltered {
            listing.nothingMatches
        } else if project.grants(.owner) {
            FirstSteps(project: project, reach: reach).html
        } else if project.grants(.contributor) {
            emptyState(project.nothingSentYet, localized("Send the first one with the field app.")) {
                Tag.a("button", .href(FieldAppLink.opening(project))) { localized("Open the field app") }
                uploadAdvice(for: project)
            }
        } else {
            emptyState(project.nothingSentYet, localized("They will appear here as soon as someone adds them."))
        }
    }
}

extension Project {
    /// The heading of the project's list while it is empty.
    var nothingSentYet: String { has(.feed) ? localized("No posts yet") : localized("No reports yet") }
}
