import TrigpointAPI

@testable import TrigpointCommon
@testable import TrigpointPages

extension Rule {
    static let formPages: [Rule] = [
        .page(Pages.forms, .owners),
        .page(Pages.forms, .owners, form: "version=1&types=1&1.name=Report"),
        .page(Pages.keywordFile, .owners, form: "scaffold"),
        .page(Pages.batchValues, .contributors, form: ""),
        .page(Pages.reportValues, .authorAndReviewers, form: ""),
    ]
}
