import TrigpointAPI

@testable import TrigpointCommon
@testable import TrigpointPages

extension Rule {
    private static let gallery = "/gallery/{gallery secret}"
    private static let nothing = Audience("nnnnnnnn")

    private static func ofJob<Input, Output>(
        _ endpoint: Endpoint<Input, Output>, _ audience: Audience, _ json: String? = nil
    ) -> Rule {
        .api(endpoint, audience, json, at: endpoint.path.pattern.replacing("{job}", with: "{site job}"))
    }

    private static func ofJob(_ page: PathTemplate, _ audience: Audience, form: String? = nil) -> Rule {
        .page(page, audience, form: form, at: page.pattern.replacing("{job}", with: "{site job}"))
    }

    static let jobs: [Rule] = [
        .api(API.siteJobs, .members),
        ofJob(API.siteJob, .members),
        .api(API.putSiteJob, .reviewers, #"{"number":"{unique}"}"#, at: "\(project)/jobs/{unique}"),
        ofJob(API.editSiteJob, .reviewers, #"{"name":"School"}"#),
        ofJob(API.deleteSiteJob, .reviewers),
        ofJob(API.mergeSiteJob, .reviewers, #"{"into":"{site job}"}"#),
        .api(API.importSiteJobs, .reviewers, "number\n{unique}"),
        .page(Pages.importJobs, .reviewers),
        .page(Pages.importJobs, .reviewers, form: "file=number%0A1"),
        .page(Pages.jobs, .members),
        ofJob(Pages.job, .members),
        .page(Pages.newJob, .reviewers),
        .page(Pages.newJob, .reviewers, form: "number={unique}"),
        ofJob(Pages.editJob, .reviewers),
        ofJob(Pages.editJob, .reviewers, form: "number={unique}"),
        ofJob(Pages.jobState, .reviewers, form: ""),
        ofJob(Pages.forgetJobNumbers, .reviewers, form: ""),
        ofJob(Pages.mergeJob, .reviewers),
        ofJob(Pages.mergeJob, .reviewers, form: "into={job number}"),
        ofJob(Pages.deleteJob, .reviewers, form: ""),

        .api(API.crews, .members),
        .api(API.putCrew, .reviewers, #"{"name":"{unique}","members":["author"]}"#),
        .api(API.deleteCrew, .reviewers),
        .page(Pages.crews, .members),
        .page(Pages.crew, .reviewers),
        .page(Pages.crew, .reviewers, form: "name={unique}"),
        .page(Pages.deleteCrew, .reviewers, form: ""),

        .api(API.photoCopy, .members),
        .page(Pages.progressReport, .members),
        .api(API.moveReports, .authorAndReviewers, #"{"reports":["{id}"],"to_job":"{job number}"}"#),
        .api(API.deleteReports, .authorAndReviewers, #"{"ids":["{id}"]}"#),
        .page(Pages.moveReports, .contributors, at: "\(Pages.moveReports.pattern)?reports={id}"),
        .page(
            Pages.moveReports, .authorAndReviewers, form: "to_job={job number}",
            at: "\(Pages.moveReports.pattern)?reports={id}"),
        .page(Pages.deleteReports, .contributors, at: "\(Pages.deleteReports.pattern)?reports={id}"),
        .page(Pages.deleteReports, .authorAndReviewers, form: "", at: "\(Pages.deleteReports.pattern)?reports={id}"),
        .page(Pages.compare, .reviewers, form: "report={id}&before={photo}"),
    ]

    static let office: [Rule] = [
        .api(API.copyProject, .owners, #"{"slug":"{unique}"}"#),
        .page(Pages.copyProject, .owners),
        .page(Pages.copyProject, .owners, form: "slug={unique}&name=Copy"),
        .api(API.letterhead, .members),
        .api(API.editLetterhead, .owners, #"{"firm":"Builders"}"#),
        .api(API.removeLogo, .owners),
        .page(Pages.letterhead, .owners),
        .page(Pages.letterhead, .owners, form: "firm=Builders"),
        .page(Pages.removeLogo, .owners, form: ""),
        .page(Pages.logo, .owners, form: ""),
        .api(API.setLogo, .owners),
        .api(API.logo, .readers),

        .api(API.alerts, .owners),
        .api(API.putAlert, .owners, #"{"field":"job_number","value":"none","recipients":["owner"]}"#),
        .api(API.deleteAlert, .owners),
        .page(Pages.alerts, .owners),
        .page(Pages.alerts, .owners, form: "field=job_number&value=none&recipient.owner=true"),
        .page(Pages.deleteAlert, .owners, form: ""),
        .api(API.digest, .reviewers),
        .api(API.chooseDigest, .reviewers, #"{"is_wanted":false}"#),
        .page(Pages.digest, .reviewers),
        .page(Pages.digest, .reviewers, form: ""),
    ]

    /// The logo that `office` has set is still there.
    static let galleries: [Rule] =
        [
            .api(API.galleries, .reviewers),
            .api(API.createGallery, .reviewers, #"{"name":"School","filter":""}"#),
            .api(API.editGallery, .reviewers, "{}"),
            .api(API.revokeGallery, .reviewers),
            .page(Pages.galleries, .reviewers),
            .page(Pages.newGallery, .reviewers),
            .page(Pages.newGallery, .reviewers, form: "name=School"),
            .page(Pages.gallerySettings, .reviewers),
            .page(Pages.gallerySettings, .reviewers, form: "name=School"),
            .page(Pages.replaceGalleryLink, .reviewers, form: ""),
            .page(Pages.resumeGalleryLink, .reviewers, form: ""),
            .page(Pages.clientGallery, Audience("xxxxxYYY"), at: "/gallery/{gallery}"),
            .page(Pages.revokeGallery, .reviewers, form: ""),

            .page(Pages.clientGallery, .anyone, at: gallery),
            .page(Pages.clientGallery, .expiredLink, at: "/gallery/{unique}"),
            .page(Pages.clientComparisons, .anyone, at: "\(gallery)/before-and-after"),
            .page(Pages.clientLogo, .anyone, at: "\(gallery)/logo"),
            .page(Pages.clientDownloads, .anyone, at: "\(gallery)/photos.zip"),
            .page(Pages.clientReport, .anyone, at: "\(gallery)/reports/{gallery report}"),
            .page(Pages.clientReport, nothing, at: "\(gallery)/reports/{id}"),
        ]
        + [(Pages.clientThumbnail, "thumbnail"), (Pages.clientPreview, "preview"), (Pages.clientDownload, "download")]
        .flatMap { page, name -> [Rule] in
            [
                .page(page, .anyone, at: "\(gallery)/photos/{gallery photo}/\(name)"),
                .page(page, nothing, at: "\(gallery)/photos/{photo}/\(name)"),
            ]
        }
}
