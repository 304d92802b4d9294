import HTTPServer
import TrigpointAPI
import TrigpointCommon
import TrigpointPages
import TrigpointRoutes
import TrigpointServices

extension Language {
    /// The pages that are fully translated. All others belong to the console, which is in English.
    private static let publicPages = Set(
        [
            Pages.home, Pages.signIn, Pages.forgotPassword, Pages.resetPassword, Pages.join, Pages.participate,
            Pages.trust,
            Pages.project, Pages.grid, Pages.timeline, Pages.compare, Pages.embed, Pages.share, Pages.report,
            Pages.vote,
            Pages.comments, Pages.deleteComment, Pages.flag, Pages.gallery, Pages.places, Pages.place, Pages.person,
            Pages.leaderboard, Pages.press, Pages.sendFeedback, Pages.inbox, Pages.confirmMail, Pages.clientGallery,
            Pages.clientComparisons, Pages.clientReport, Pages.site, Pages.poster, Pages.terms, Pages.sendReport,
            Pages.stillThere, Pages.follow, Pages.addToReport, Pages.followByMail, Pages.eraseFollowed,
            Pages.confirmFollowing, Pages.unsubscribe, Pages.results, Pages.entrant, Pages.mute,
        ].map(\.pattern))

    /// The pages that have no tools for staff, and so follow everyone's language.
    private static let pagesWithoutTools = Set([Pages.embed, Pages.site, Pages.poster].map(\.pattern))

    /// The API endpoints whose text the field app shows unchanged.
    private static let translatedEndpoints: Set = [API.inbox.path.pattern, API.checkNickname.path.pattern]

    /// Chooses the response's language. Staff get English on public pages too, where they see the console's tools.
    init(of request: Request, to route: Route?, from caller: Caller) {
        let pattern = route?.path.pattern
        let isForTheApp = pattern.map(Self.translatedEndpoints.contains) ?? false
        let isStaff = caller.user?.isGuest == false && !Self.pagesWithoutTools.contains(pattern ?? "")
        let isPublic = pattern.map(Self.publicPages.contains) ?? true
        self =
            isForTheApp || isPublic && !isStaff
            ? Language(accepting: request.headers.list("Accept-Language")) : .english
    }
}
