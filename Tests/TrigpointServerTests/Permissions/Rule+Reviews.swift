import TrigpointAPI

@testable import TrigpointCommon
@testable import TrigpointPages

extension Rule {
    static let reviews: [Rule] = [
        .api(API.workList, .reviewers),
        .api(API.reviews, .authorAndReviewers),
        .api(API.reviewReport, .reviewers, #"{"action":"approve"}"#),
        .api(API.reviewReports, .reviewers, #"{"action":"approve","reports":[{"id":"{id}"}]}"#),
        .api(API.annotations, .members),
        .api(API.editAnnotations, .authorAndReviewers, #"{"marks":[],"version":0}"#),
        .page(Pages.workList, .reviewers),
        .page(Pages.workList, .reviewers, form: "verdict=approve&report.{id}=1"),
        .page(Pages.reviewReport, .reviewers, form: "verdict=note&text=Seen"),
    ]
}
