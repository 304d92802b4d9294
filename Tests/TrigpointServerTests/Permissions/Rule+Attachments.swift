import TrigpointAPI

@testable import TrigpointCommon
@testable import TrigpointPages

extension Rule {
    private static let poster = "\(project)/photos/{poster photo}"

    static let attachments: [Rule] = [
        .api(API.addVideo, .itsAuthor, #"{"upload":"{own video}"}"#),
        .api(API.video, .readersOfOriginals, at: "\(poster)/video"),
        .api(API.videoCopy, .readersOfOriginals, at: "\(poster)/video-copy"),
        .page(Pages.clientVideo, Audience("nnnnnnnn"), at: "/gallery/{gallery secret}/photos/{poster photo}/video"),
        .api(API.addDocument, .authorAndReviewers),
        .api(API.addJobDocument, .reviewers, at: "\(project)/jobs/{site job}/documents"),
        .api(API.document, .readersOfOriginals),
        .api(API.documentThumbnail, .readersOfOriginals),
        .api(API.documentPage, .readersOfOriginals, at: "\(project)/documents/{document}/pages/1"),
        .api(API.deleteDocument, Audience("nnffYYYY", inPublic: "sfffYYYY")),
        .page(Pages.document, .readersOfOriginals),
        .page(Pages.eraseDocument, Audience("nnffYYYY", inPublic: "sfffYYYY"), form: ""),
        .page(Pages.addReportDocument, .authorAndReviewers, form: ""),
        .page(Pages.addJobDocument, .reviewers, form: "", at: "/projects/fields/jobs/{site job}/add-document"),
    ]
}
