import TrigpointAPI
import TrigpointServices

extension Routes {
    mutating func addReviewAPI(_ reviews: Reviews, _ workLists: WorkLists) {
        add(API.workList) { context in
            try await workLists.workList(
                of: context.slug, job: context.query(.siteJob), context.page, as: context.caller)
        }
        add(API.reviews) { context in
            try await reviews.reviews(of: context.path(.report), in: context.slug, context.page, as: context.caller)
        }
        add(API.reviewReport) { context, draft in
            try await reviews.review(context.path(.report), in: context.slug, draft, as: context.caller)
        }
        add(API.reviewReports) { context, draft in try await reviews.review(draft, in: context.slug, as: context.caller)
        }
    }
}
