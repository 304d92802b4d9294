import TrigpointAPI

@testable import TrigpointCommon
@testable import TrigpointPages

extension Rule {
    static let community = feed + places + moderation + people

    /// Everyone who is signed in and can see the project.
    private static let signedInReaders = Audience("snYYYYYY", inPublic: "sYYYYYYY")
    /// For account deletion, which is tried with a wrong password so that the accounts survive the test.
    private static let refusedToAll = Audience("sfffffff")
    private static let own = API.project.path.pattern
    /// The path of the project that anyone can join.
    private static let open = "/projects/{open}"

    private static let feed: [Rule] = [
        .api(API.feed, .readers),
        .api(API.ownPosts, signedInReaders),
        .api(API.card, .readers),
        .api(API.retouch, .authorAndReviewers, #"{"quarter_turns":1}"#),
        .api(API.vote, signedInReaders, #"{"value":1}"#),
        .api(API.countViews, .readers, #"{"reports":[]}"#),
        .api(API.comments, .readers),
        .api(API.putComment, signedInReaders, #"{"text":"Hi"}"#, at: "\(API.comments.path.pattern)/{unique}"),
        .api(API.deleteComment, .itsAuthor, at: "\(own)/reports/{own comment}"),
        .api(API.leaderboard, .readers),
        .api(API.press, .readers),
        .api(API.statistics, .owners),

        .page(Pages.gallery, .readers),
        .page(Pages.atom, .readers),
        .page(Pages.leaderboard, .readers),
        .page(Pages.press, .readers),
        .page(Pages.vote, signedInReaders, form: "value=1"),
        .page(Pages.comments, signedInReaders, form: "comment={unique}&text=Hi"),
        .page(Pages.deleteComment, .itsAuthor, form: "", at: "/projects/fields/reports/{own comment}/delete"),
    ]

    private static let places: [Rule] = [
        .api(API.places, .readers),
        .api(API.place, .readers),
        .api(
            API.putPlace, .contributors, #"{"name":"{unique}","latitude":1,"longitude":2}"#,
            at: "\(own)/places/{unique}"),
        .api(API.deletePlace, .reviewers),
        .api(API.importPlaces, .owners, "name,lat,lon\nMill,1,2"),
        .api(API.follow, signedInReaders),
        .api(API.unfollow, signedInReaders),
        .api(API.addresses, .contributors),

        .page(Pages.places, .readers),
        .page(Pages.place, .readers),
        .page(Pages.place, signedInReaders, form: "follows=true"),
        .page(Pages.deletePlace, .reviewers, form: ""),
        .page(Pages.importPlaces, .owners),
        .page(Pages.importPlaces, .owners, form: "file=name,lat,lon%0AMill,1,2"),
    ]

    private static let moderation: [Rule] = [
        .api(API.flag, .readers, "{}"),
        .api(API.moderation, .reviewers),
        .api(API.rule, .reviewers, #"{"action":"remove"}"#),
        .api(API.blocks, .reviewers),
        .api(API.block, .reviewers),
        .api(API.unblock, .reviewers),
        .api(API.sendFeedback, .readers, #"{"text":"{fresh limits}"}"#),
        .api(API.feedback, .owners),

        .page(Pages.flag, .readers),
        .page(Pages.flag, .readers, form: "reason={fresh limits}"),
        .page(Pages.moderation, .reviewers),
        .page(Pages.removed, .reviewers),
        .page(Pages.ruling, .reviewers, form: "action=restore"),
        .page(Pages.blocks, .reviewers),
        .page(Pages.blocks, .reviewers, form: "unblock={user}"),
        .page(Pages.feedback, .owners),
        .page(Pages.statistics, .owners),
        .page(Pages.sendFeedback, .readers),
        .page(Pages.sendFeedback, .readers, form: "text={fresh limits}"),
    ]

    private static let people: [Rule] = [
        .api(API.checkNickname, .anyone, at: "/api/v1\(open)/nickname?name=ada"),
        .api(API.participate, .signedIn, "{}", at: "/api/v1\(open)/participants"),
        .api(API.profile, .readers, at: "\(own)/people/{portrayed}"),
        .api(API.portrait, .readers, at: "\(own)/people/{portrayed}/picture"),
        .api(API.ownProfile, .signedIn),
        .api(API.editProfile, .signedIn, "{}"),
        .api(API.setPortrait, .signedIn),
        .api(API.ownPortrait, .signedIn),
        .api(API.removePortrait, .signedIn),
        .api(API.ownData, .signedIn),
        .api(API.deleteAccount, refusedToAll, "{}"),
        .api(API.inbox, .signedIn),
        .api(API.markInboxRead, .signedIn),
        .api(API.channels, .signedIn),
        .api(API.chooseMail, .signedIn, #"{"is_wanted":false}"#),
        .api(API.subscribe, .signedIn, #"{"endpoint":"{push service}/{unique}","keys":{push keys}}"#),
        .api(API.testPush, .signedIn),
        .api(API.unsubscribe, .signedIn),

        .page(Pages.person, .readers, at: "/projects/fields/people/{portrayed}"),
        .page(Pages.participate, .readers),
        .page(Pages.participate, .anyone, form: "nickname={nickname}", at: "\(open)/join"),
        .page(Pages.profile, .signedIn),
        .page(Pages.profile, .signedIn, form: "display_name=&bio="),
        .page(Pages.portrait, .signedIn, form: ""),
        .page(Pages.removePortrait, .signedIn, form: ""),
        .page(Pages.deleteAccount, .signedIn),
        .page(Pages.deleteAccount, refusedToAll, form: "password=wrong"),
        .page(Pages.inbox, .signedIn),
        .page(Pages.inbox, .signedIn, form: ""),
        .page(Pages.confirmMail, .anyone),
        .page(Pages.confirmMail, .expiredLink, form: ""),
    ]
}
