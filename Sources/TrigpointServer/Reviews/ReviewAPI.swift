import TrigpointAPI

extension Routes {
    mutating func addReviewAPI(_ reviews: Reviews) {
        add(API.workList) { call in try await reviews.workList(of: call.slug, call.page, as: call.caller) }
        add(API.reviews) { call in
            try await reviews.reviews(of: call.path(.report), in: call.slug, call.page, as: call.caller)
        }
        add(API.reviewReport) { call, draft in
            try await reviews.review(call.path(.report), in: call.slug, draft, as: call.caller)
        }
        add(API.reviewReports) { call, draft in try await reviews.review(draft, in: call.slug, as: call.caller) }
    }
}
