import TrigpointAPI

@testable import TrigpointCommon
@testable import TrigpointPages

extension Rule {
    private static let authorAndOwners = Audience("snfnYfYY", inPublic: "sffnYfYY")

    static let maintenance: [Rule] = [
        .api(API.emptyBin, .contributors),
        .api(API.eraseReport, authorAndOwners, at: "/api/v1/projects/fields/bin/{deleted}"),
        .page(Pages.emptyBin, .contributors, form: ""),
        .page(Pages.eraseReport, authorAndOwners, form: "", at: "/projects/fields/reports/{deleted}/erase"),
        .api(API.erasedReports, .readers, #"{"ids":["{id}"]}"#),

        .api(API.previewAccountDeletion, .signedIn),
        .api(API.editUser, .admins, #"{"is_deactivated":false}"#),
        .api(API.userData, .admins),
        .api(API.eraseUser, .admins, "{}", at: "/api/v1/users/{spare user}/erasure"),
        .api(API.eraseContributions, .owners),
        .page(Pages.user, .admins),
        .page(Pages.user, .admins, form: "is_deactivated=false"),
        .page(Pages.eraseUser, .admins),
        .page(Pages.eraseUser, .admins, form: "", at: "/users/{spare user}/erase"),
        .page(Pages.eraseContributions, .owners, at: "/projects/fields/erase-person?user={user}"),
        .page(Pages.eraseContributions, .owners, form: "user={user}"),

        .api(API.deleteProject, .owners, at: "/api/v1/projects/{twin}"),
        .api(API.deletedProjects, .signedIn),
        .api(API.restoreProject, Audience("snnnnnYY"), at: "/api/v1/projects/{deleted twin}/restore"),
        .page(Pages.deleteProject, .owners),
        .page(Pages.deleteProject, .owners, form: "slug=twin", at: "/projects/{twin}/delete"),
        .page(Pages.restoreProject, Audience("snnnnnYY"), form: "", at: "/projects/{deleted twin}/restore"),

        .api(API.storage, .admins),
        .api(API.projectStorage, .owners),
        .api(API.setQuota, .admins, #"{"quota_bytes":null}"#),
        .api(API.runningChanges, .signedIn),
        .page(Pages.runningChanges, .signedIn),
        .api(API.failedJobs, .admins),
        .api(API.retryJob, .admins),
        .page(Pages.storage, .admins),
        .page(Pages.quota, .admins),
        .page(Pages.quota, .admins, form: "gigabytes="),
        .page(Pages.backgroundJobs, .admins),
        .page(Pages.retryJob, .admins, form: ""),
        .page(Pages.addSamples, .admins, form: ""),
        .page(Pages.removeSamples, .admins, form: ""),
        .integration(Pages.metrics, .admins),
    ]
}
