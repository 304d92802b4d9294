import TrigpointAPI

@testable import TrigpointServer

extension Rule {
    static let forms: [Rule] = [
        .api(API.forms, .readers),
        .api(API.editForms, .owners, #"{"forms":[{"key":"report","name":"{unique}","fields":[]}]}"#),
        .api(API.emptyReport, .contributors),
    ]
}
