import TrigpointAPI

@testable import TrigpointCommon
@testable import TrigpointPages

extension Rule {
    static let publicSite = front + following + triage + contests

    private static let ifPublic = Audience("nnnnnnnn", inPublic: "YYYYYYYY")
    private static let signedInReaders = Audience("snYYYYYY", inPublic: "sYYYYYYY")
    private static let jurors = Audience("snYffYYY", inPublic: "sfYffYYY")
    private static let nobody = Audience("nnnnnnnn")
    private static let link = "/follow/{follow secret}"
    private static let key = String(repeating: "k", count: 32)

    private static let front: [Rule] = [
        .api(API.homeView, .readers),
        .api(API.terms, .readers),
        .api(API.setTerms, .owners, "{}"),
        .api(API.mutes, .signedIn),
        .api(API.mute, signedInReaders, at: "/api/v1/account/mutes/{poster}"),
        .api(API.unmute, .signedIn, at: "/api/v1/account/mutes/{poster}"),
        .page(Pages.mute, .signedIn, form: "mutes=false", at: "/projects/fields/people/{poster}/mute"),
        .page(Pages.robots, .anyone),
        .page(Pages.site, ifPublic),
        .page(Pages.poster, ifPublic),
        .page(Pages.appManifest, ifPublic),
        .page(Pages.siteStyles, .readers),
        .page(Pages.terms, .readers),
        .page(Pages.siteSettings, .owners),
        .page(Pages.siteSettings, .owners, form: "firm=Firm"),
        .page(Pages.privacySettings, .owners),
        .page(Pages.privacySettings, .owners, form: "terms="),
        .page(Pages.dataRequest, .owners),
        .page(Pages.dataRequest, .owners, form: "email=a@example.org&action=erase"),
        .page(Pages.retention, .owners, form: "retention.details_days="),
        .page(Pages.sendReport, nobody),
        .page(Pages.sendReport, nobody, form: ""),
        .page(Pages.stillThere, nobody, form: "key=\(key)"),
    ]

    private static let following: [Rule] = [
        .api(API.updates, .readers),
        .api(API.putUpdate, .authorAndReviewers, #"{"text":"{fresh limits}"}"#),
        .api(API.deleteUpdate, .reviewers),
        .api(API.createFollowLink, .itsAuthor),
        .page(Pages.postUpdate, .reviewers, form: "update={unique}&text=Hi"),
        .page(Pages.deleteUpdate, .reviewers, form: ""),
        .page(Pages.follow, .anyone, at: link),
        .page(Pages.addToReport, .expiredLink, form: ""),
        .page(Pages.followedPhoto, .expiredLink),
        .page(Pages.followedPhoto, .expiredLink, form: ""),
        .page(Pages.followByMail, .anyone, form: "email=", at: "\(link)/email"),
        .page(Pages.eraseFollowed, .anyone, at: "\(link)/erase"),
        .page(Pages.eraseFollowed, .anyone, form: "", at: "\(link)/erase"),
        .page(Pages.confirmFollowing, .expiredLink, at: "/confirm-updates/{follow secret}"),
        .page(Pages.confirmFollowing, .expiredLink, form: "", at: "/confirm-updates/{follow secret}"),
        .page(Pages.unsubscribe, .anyone, at: "/unsubscribe/{unique}"),
        .page(Pages.unsubscribe, .anyone, form: "", at: "/unsubscribe/{unique}"),
    ]

    private static let triage: [Rule] = [
        .api(API.triage, .reviewers, #"{"action":"release","reports":[{"id":"{located}"}]}"#),
        .api(API.triageSetup, .reviewers),
        .api(API.setTriageSetup, .owners, #"{"rules":[],"templates":[]}"#),
        .api(API.wardMonths, .members),
        .api(API.exportWardMonths, .members, at: "\(project)/dashboard/wards/export?format=csv"),
        .page(Pages.triage, .reviewers),
        .page(Pages.triage, .reviewers, form: "verdict=release&report.{located}=1"),
        .page(Pages.triageSetup, .owners),
        .page(Pages.triageSetup, .owners, form: "name=Done&text=Done"),
        .page(Pages.targetTimes, .owners, form: "targets.other_days="),
    ]

    private static let contests: [Rule] = [
        .api(API.entrant, signedInReaders),
        .api(API.setEntrant, .contributors, #"{"real_name":"Ada","contact":"0123"}"#),
        .api(API.juryEntries, jurors),
        .api(API.score, jurors, #"{"score":5}"#),
        .api(API.result, nobody),
        .api(API.previewResult, .owners, #"{"basis":"jury"}"#),
        .api(API.publishResult, .owners, #"{"basis":"jury"}"#),
        .api(API.exportContest, .owners, at: "\(project)/contest-export?table=entries&format=csv"),
        .api(API.pressCopy, .readers, at: "\(project)/photos/{free photo}/press"),
        .api(API.pressCopy, nobody),
        .page(Pages.entrant, signedInReaders),
        .page(Pages.entrant, .contributors, form: "real_name=Ada&contact=0123"),
        .page(Pages.jury, jurors),
        .page(Pages.score, jurors, form: "score=5"),
        .page(Pages.results, nobody),
        .page(Pages.decide, .owners),
        .page(Pages.decide, .owners, form: "basis=jury"),
        .page(Pages.jurors, .owners, form: "user=owner&action=remove"),
    ]
}
