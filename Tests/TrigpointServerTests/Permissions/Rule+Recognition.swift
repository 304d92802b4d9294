import TrigpointAPI

@testable import TrigpointCommon
@testable import TrigpointPages

extension Rule {
    static let recognition: [Rule] = [
        .api(API.pictureSearch, .members, at: "\(project)/picture-search?like={described photo}"),
        .api(API.recognition, .members),
        .page(Pages.confirmSuggestion, .authorAndReviewers, form: "field=plot&value={unique}"),
        .page(Pages.recognition, .admins),
    ]
}
