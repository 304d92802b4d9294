/// The users who try every route. The author made the report, the token and the upload that a route is tried on.
enum Visitor: String, CaseIterable {
    case stranger
    /// The owner of another project.
    case outsider
    case viewer, contributor, author, reviewer, owner, admin
    /// Someone with no account who holds a gallery's link, and tries its secret wherever one is asked for.
    case client
}

/// The expected response for each `Visitor`, as one letter each, in the order of its cases. The client has no
/// letter: they must get nothing that a stranger does not.
///
/// `Y` allowed, `s` must sign in (401), `f` forbidden (403), `n` not found (404), `x` link expired (410).
struct Audience {
    static let anyone = Audience("YYYYYYYY")
    static let signedIn = Audience("sYYYYYYY")
    static let itsHolder = Audience("snnnYnnn")
    static let admins = Audience("sffffffY")
    static let expiredLink = Audience("xxxxxxxx")

    static let readers = Audience("nnYYYYYY", inPublic: "YYYYYYYY")
    static let readersOfOriginals = Audience("nnYYYYYY", inPublic: "sfYYYYYY")
    static let members = Audience("snYYYYYY", inPublic: "sfYYYYYY")
    static let contributors = Audience("snfYYYYY", inPublic: "sffYYYYY")
    static let authorAndReviewers = Audience("snffYYYY", inPublic: "sfffYYYY")
    static let itsAuthor = Audience("snffYfff", inPublic: "sfffYfff")
    static let membersButOtherContributors = Audience("snYnYYYY", inPublic: "sfYnYYYY")
    static let itsAssignee = Audience("snfnYfff", inPublic: "sffnYfff")
    static let decidersOfATask = Audience("snfnfYYY", inPublic: "sffnfYYY")
    static let reviewers = Audience("snfffYYY", inPublic: "sffffYYY")
    static let owners = Audience("snffffYY", inPublic: "sfffffYY")

    let inPrivate, inPublic: String

    init(_ inPrivate: String, inPublic: String? = nil) {
        (self.inPrivate, self.inPublic) = (inPrivate, inPublic ?? inPrivate)
    }
}
