import TrigpointAPI

@testable import TrigpointCommon
@testable import TrigpointPages
@testable import TrigpointRoutes
@testable import TrigpointServices

extension Rule {
    private static let statuses =
        #"{"statuses":[{"name":"submitted"},{"name":"accepted"},{"name":"declined"},{"name":"twin","meaning":"duplicate"}]}"#
    private static let apiRoot = "/api/v1"
    private static let ownImport = "/projects/fields/imports/{own import}"

    static let litter: [Rule] =
        [
            .api(API.changes, .readers),
            .api(API.heat, .readers),
            .api(API.similarReports, .readers, at: "\(project)/similar?latitude=1&longitude=2"),
            .api(API.sight, .contributors),

            .page(Pages.embed, .init("nnnnnnnn", inPublic: "YYYYYYYY")),
            .page(Pages.publicMap, .members),

            .page(Pages.statuses, .owners),
            .page(Pages.statuses, .owners, form: "name.0=submitted&name.1=accepted&name.2=declined"),
            .api(API.setStatuses, .owners, statuses),
            .api(API.merge, .reviewers, #"{"reports":["{located}"]}"#),
            .page(Pages.merge, .reviewers, at: "/projects/fields/merge?reports={id},{located}"),
            .page(Pages.merge, .reviewers, form: "kept={id}", at: "/projects/fields/merge?reports={located}"),
            .page(Pages.afterPhoto, .reviewers, form: ""),

            .api(API.rounds, .members),
            .api(API.round, .membersButOtherContributors),
            .api(API.roundFile, .membersButOtherContributors),
            .api(API.createRound, .reviewers, #"{"name":"Monday","assignee":"author","reports":["{located}"]}"#),
            .page(Pages.rounds, .members),
            .page(Pages.round, .membersButOtherContributors),
            .page(Pages.newRound, .reviewers, at: "/projects/fields/new-round?reports={located}"),
            .page(
                Pages.newRound, .reviewers, form: "name=Monday&assignee=author&stops={located}",
                at: "/projects/fields/new-round?reports={id}"),

            .api(API.awaitingRelease, .reviewers),
            .api(API.release, .reviewers, #"{"reports":[{"id":"{located}"}]}"#),
            .page(Pages.releases, .reviewers),
            .page(Pages.releases, .reviewers, form: "report.{located}=1"),
            .page(Pages.releaseReport, .reviewers, form: "version=1"),

            .api(API.blackspots, .members),
            .api(API.dashboard, .members),
            .page(Pages.blackspots, .members),
            .page(Pages.dashboard, .members),

            .api(API.createImport, .reviewers, "lat,lon\n1,2"),
            .api(API.reportImport, .reviewers, at: "\(apiRoot)\(ownImport)"),
            .api(API.reportImport, .init("snfffnYn", inPublic: "sffffnYn")),
            .api(API.runImport, .reviewers, #"{"is_dry_run":true}"#, at: "\(apiRoot)\(ownImport)/runs"),
            .api(API.awaitedPhotos, .reviewers, at: "\(apiRoot)\(ownImport)/photos"),
            .api(API.addAwaitedPhoto, .reviewers, "bytes", at: "\(apiRoot)\(ownImport)/photos?name=a.jpg"),
            .api(API.importRuns, .reviewers),
            .api(API.importRun, .reviewers),
            .api(API.undoImport, .reviewers),
            .page(Pages.undoImport, .reviewers, form: ""),
            .api(API.importMembers, .owners, "user\nauthor"),
            .page(Pages.importMembers, .owners),
            .page(Pages.importMembers, .owners, form: "file=user%0Aauthor"),
            .page(Pages.imports, .reviewers),
            .page(Pages.imports, .reviewers, form: "file=lat,lon%0A1,2"),
            .page(Pages.reportImport, .reviewers, at: ownImport),
            .page(Pages.reportImport, .reviewers, form: "", at: ownImport),
        ] + checkPages

    private static let checkPages: [Rule] = [
        (Pages.importTasks, Audience.reviewers), (Pages.importAreas, .reviewers), (Pages.importPlaces, .owners),
        (Pages.importMembers, .owners), (Pages.importJobs, .reviewers),
    ].flatMap { page, audience in
        [nil, "run=import"].map {
            Rule.page(Pages.check(under: page), audience, form: $0, at: page.pattern + "/{own import}")
        }
    }
}
