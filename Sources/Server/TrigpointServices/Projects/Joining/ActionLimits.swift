import Database
import TrigpointAPI
import TrigpointCommon

/// An action with an hourly rate limit, from which higher roles are exempt.
enum LimitedAction: String {
    case posts, places, votes, comments, flags, sightings

    fileprivate var hourlyLimit: Int {
        switch self {
        case .posts, .flags: 30
        case .places: 20
        case .comments, .sightings: 60
        case .votes: 600
        }
    }

    fileprivate var exemptRole: Role { self == .posts ? .contributor : .reviewer }
}

extension ProjectAccess {
    /// Returns the user's hourly limit for an action, or nil if their role is exempt.
    func limit(on action: LimitedAction) -> RateLimit? {
        guard !grants(action.exemptRole) else { return nil }
        return RateLimit(action.hourlyLimit, per: .hours(1), for: action.rawValue, user?.id.description ?? "")
    }

    func requireUnblocked() throws(Problem) {
        guard isBlocked else { return }
        throw Problem(403, .blocked, "Blocked", "This project's reviewers have blocked you from taking part.").because(
            "blocked")
    }

    func requireWithinPostingDates(at now: Timestamp) throws(Problem) {
        guard !grants(.reviewer) || project.settings.resultAt != nil, let detail = project.whyClosed(at: now) else {
            return
        }
        let problem = Problem(409, .closed, "Closed", detail)
        let isEarly = project.opening.map { now < $0 } ?? false
        throw isEarly ? problem.because("not_open_yet") : problem.because("closed")
    }
}

extension ProjectDetails {

    /// Returns a message that says why the project accepts no posts at this time, or nil if it does.
    package func whyClosed(at now: Timestamp) -> String? {
        if settings.resultAt != nil { return localized("\(name) is over, and its result has been published.") }
        if let opening, now < opening, let first = community.opensOn {
            return localized("\(name) opens on \(first.readable).")
        }
        if let closing, now >= closing, let last = community.closesOn {
            return localized("\(name) closed on \(last.readable).")
        }
        return nil
    }
}

extension ProjectQueries {
    func find(_ slug: String, forPoster caller: Caller) throws -> ProjectAccess {
        try find(slug, forPoster: caller.signedIn())
    }

    package func find(_ slug: String, forPoster user: User) throws -> ProjectAccess {
        let access = try find(slug, seenBy: user)
        if !access.acceptsPosts(from: user) { try access.require(.contributor) }
        try access.requireUnblocked()
        return access
    }

    /// Finds a project for a vote or a comment, and counts that against the caller's rate limit.
    func find(
        _ slug: String, for caller: Caller, using feature: ProjectFeature, rateLimit action: LimitedAction,
        at now: Timestamp
    ) throws -> ProjectAccess {
        _ = try caller.signedInWithAccount()
        let access = try find(slug, for: caller)
        try access.require(feature: feature)
        try access.requireUnblocked()
        try access.limit(on: action)?.spend(in: db, at: now)
        return access
    }

    /// Adds the user as a participant, unless they can already have reports in the project. Returns the updated access.
    package func join(_ access: ProjectAccess) throws -> ProjectAccess {
        guard !access.countsAsAuthor, let user = access.user else { return access }
        try db.run(
            """
            INSERT INTO participants (project_key, user_id, state)
            VALUES (\(access.key), \(user.id), \(Participation.joined)) ON CONFLICT DO NOTHING
            """)
        return try find(access.project.slug, seenBy: user)
    }
}
