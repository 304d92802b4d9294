import TrigpointAPI

@testable import TrigpointCommon
@testable import TrigpointPages

extension Rule {
    private static let editValues = Pages.editValues.pattern + "?reports={id}"

    static let search: [Rule] = [
        .api(API.editReports, .authorAndReviewers, #"{"reports":[{"id":"{id}"}],"set":{"plot":"{unique}"}}"#),
        .page(Pages.editValues, .authorAndReviewers, at: editValues),
        .page(Pages.editValues, .authorAndReviewers, form: "versions=1", at: editValues),
        .page(Pages.suggestions, .readers),
        .page(Pages.timeline, .readers),
        .page(Pages.compare, .readers, at: Pages.compare.pattern + "?reports={id}"),
    ]
}
