import TrigpointAPI

@testable import TrigpointCommon

extension Rule {
    private static let project = Pages.project.pattern
    private static let account = #""account":{"name":"{unique}","password":"{password}"}"#

    /// The permission rules for all routes. Every route needs at least one.
    static let all =
        basics + office + forms + formPages + search + reviews + mailAndWebhooks + inspection + community + litter
        + maps + attachments
        + integrations
        + maintenance + recognition + jobs + galleries + publicSite

    private static let basics: [Rule] = [
        .api(API.health, .anyone),
        .api(API.about, .anyone),
        .api(API.openAPI, .anyone),
        .api(API.towns, .anyone),

        .api(API.setUp, .expiredLink, #"{"secret":"{secret}",\#(account)}"#),
        .api(API.signIn, .anyone, #"{"login":"{user}","password":"{password}"}"#),
        .api(API.currentUser, .signedIn),
        .api(API.signOut, .signedIn),
        .api(API.shareSignIn, .signedIn),
        .api(API.adoptSignIn, .anyone),
        .api(API.editAccount, .signedIn, #"{"email":"{unique}@example.org"}"#),
        .api(API.changePassword, .signedIn, #"{"current_password":"{password}","new_password":"{password}"}"#),
        .api(API.resetPassword, .anyone, #"{"secret":"{reset secret}","password":"{password}"}"#),
        .api(API.tokens, .signedIn),
        .api(API.createToken, .signedIn, #"{"name":"Script"}"#),
        .api(API.revokeToken, .itsHolder),
        .api(API.users, .admins),
        .api(API.createResetLink, .admins),

        .api(API.presets, .anyone),
        .api(API.projects, .anyone),
        .api(API.createProject, .signedIn, #"{"slug":"{unique}","preset":"site"}"#),
        .api(API.project, .readers),
        .api(API.editProject, .owners, #"{"name":"{unique}"}"#),
        .api(API.members, .members),
        .api(API.setMember, .owners, #"{"role":"reviewer"}"#),
        .api(API.removeMember, .owners),
        .api(API.invitations, .owners),
        .api(API.createInvitation, .owners, #"{"role":"viewer"}"#),
        .api(API.revokeInvitation, .owners),
        .api(API.createLetters, .owners, "{}"),
        .api(API.mailInvitation, .owners, at: "/api/v1/projects/{slug}/members/{invitee}/invitation"),
        .api(API.invitationOffer, .anyone, #"{"secret":"{invitation secret}"}"#),
        .api(API.join, .signedIn, #"{"secret":"{invitation secret}"}"#),
        .api(API.enrolDevice, .contributors, #"{"name":"Phone","public_key":"{public key}"}"#),
        .api(API.devices, .owners),
        .api(API.revokeDevice, .owners),
        .api(API.events, .reviewers),
        .api(API.events, .members, at: "/api/v1\(project)/events?report={id}"),

        .api(API.postReport, .contributors),
        .api(API.putReport, .contributors, #"{"uploads":["{own upload}"]}"#, at: "/api/v1\(project)/reports/{unique}"),
        .api(API.report, .readers),
        .api(API.reports, .readers),
        .api(API.clusters, .readers),
        .api(API.editReport, .authorAndReviewers, #"{"title":"Gate"}"#),
        .api(API.editReport, .reviewers, #"{"status":"accepted"}"#),
        .api(API.deleteReport, .authorAndReviewers),
        .api(API.restoreReport, .authorAndReviewers),
        .api(API.bin, .contributors),
        .api(API.thumbnail, .readers),
        .api(API.preview, .readers),
        .api(API.original, .readersOfOriginals),

        .api(API.uploadOptions, .anyone),
        .api(API.createUpload, .signedIn),
        .api(API.uploadOffset, .itsHolder),
        .api(API.appendToUpload, .itsHolder, "x"),
        .api(API.cancelUpload, .itsHolder),

        .page(Pages.home, Audience("sYYYYYYY", inPublic: "YYYYYYYY")),
        .page(Pages.asset, .anyone),
        .page(Pages.fieldApp, .anyone, at: "/app/"),
        .page(Pages.fieldAppFile, .anyone, at: "/app/service-worker.js"),
        .page(Pages.setUp, .expiredLink),
        .page(Pages.setUp, .expiredLink, form: "name={unique}&password={password}"),
        .page(Pages.signIn, .anyone),
        .page(Pages.signIn, .anyone, form: "login={user}&password={password}"),
        .page(Pages.trust, .anyone),
        // Only a server with its own certificate authority has a certificate to download.
        .page(Pages.caCertificate, Audience("nnnnnnnn")),
        .page(Pages.signOut, .anyone, form: ""),
        .page(Pages.resetPassword, .anyone, at: "/reset/{reset secret}"),
        .page(Pages.resetPassword, .anyone, form: "password={password}", at: "/reset/{reset secret}"),
        .page(Pages.join, .anyone, at: "/join/{invitation secret}"),
        .page(Pages.join, .anyone, form: "name={unique}&password={password}", at: "/join/{invitation secret}"),

        .page(Pages.account, .signedIn),
        .page(Pages.email, .signedIn, form: "email={unique}@example.org"),
        .page(Pages.password, .signedIn, form: "current_password={password}&new_password={password}"),
        .page(Pages.tokens, .signedIn, form: "name=Script"),
        .page(Pages.revokeToken, .itsHolder, form: ""),
        .page(Pages.users, .admins),
        .page(Pages.resetLink, .admins, form: ""),

        .page(Pages.newProject, .signedIn),
        .page(Pages.newProject, .signedIn, form: "slug={unique}&name=New&preset=site"),
        .page(Pages.settings, .owners),
        .page(Pages.settings, .owners, form: "name={unique}&time_zone=UTC"),
        .page(Pages.members, .members),
        .page(Pages.members, .owners, form: "user={user}&role=reviewer"),
        .page(Pages.removeMember, .owners, form: ""),
        .page(Pages.invitations, .owners, form: "invited_as=viewer"),
        .page(Pages.letters, .owners, form: "who=all"),
        .page(Pages.mailInvitation, .owners, form: "", at: "/projects/{slug}/members/{invitee}/invitation"),
        .page(Pages.revokeInvitation, .owners, form: ""),
        .page(Pages.devices, .owners),
        .page(Pages.revokeDevice, .owners, form: ""),
        .page(Pages.phones, .contributors),
        .page(Pages.phones, .owners, form: ""),
        .page(Pages.history, .reviewers),

        .page(Pages.project, .readers),
        .page(Pages.grid, .readers),
        .page(Pages.report, .readers),
        .page(Pages.editReport, .authorAndReviewers),
        .page(Pages.editReport, .authorAndReviewers, form: "title=Gate"),
        .page(Pages.editReport, .reviewers, form: "status=accepted"),
        .page(Pages.deleteReport, .authorAndReviewers, form: ""),
        .page(Pages.restoreReport, .authorAndReviewers, form: ""),
        .page(Pages.bin, .contributors),
    ]
}
