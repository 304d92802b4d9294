import TrigpointAPI

@testable import TrigpointServer

extension Rule {
    private static let authorAndOwners = Audience("snfnYfYY", inPublic: "sffnYfYY")

    static let upkeep: [Rule] = [
        .api(API.emptyBin, .contributors),
        .api(API.eraseReport, authorAndOwners, at: "/api/v1/projects/fields/bin/{deleted}"),
        .page(Pages.emptyBin, .contributors, form: ""),
        .page(Pages.eraseReport, authorAndOwners, form: "", at: "/projects/fields/reports/{deleted}/erase"),
        .api(API.storage, .admins),
        .api(API.projectStorage, .owners),
        .api(API.setQuota, .admins, #"{"quota_bytes":null}"#),
        .api(API.failedJobs, .admins),
        .api(API.retryJob, .admins),
        .page(Pages.storage, .admins),
        .page(Pages.quota, .admins),
        .page(Pages.quota, .admins, form: "gigabytes="),
        .page(Pages.jobs, .admins),
        .page(Pages.retryJob, .admins, form: ""),
        .page(Pages.addSamples, .admins, form: ""),
        .page(Pages.removeSamples, .admins, form: ""),
        .door(Pages.metrics, .admins),
    ]
}
