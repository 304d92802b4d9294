import Database
import TrigpointAPI
import TrigpointCommon

/// What people do that is limited by the hour, unless their role vouches for them.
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
    /// Nil for those who have none.
    func limit(on act: LimitedAction) -> RateLimit? {
        guard !grants(act.exemptRole) else { return nil }
        return RateLimit(act.hourlyLimit, per: .hours(1), for: act.rawValue, user?.id.description ?? "")
    }

    func requireUnblocked() throws(Problem) {
        guard isBlocked else { return }
        throw Problem(403, .blocked, "Blocked", "This project's reviewers have blocked you from taking part.")
    }

    func requireOpenSeason(at now: Timestamp) throws(Problem) {
        guard !grants(.reviewer), let reason = project.whyClosed(at: now) else { return }
        throw Problem(409, .closed, "Closed", reason)
    }
}

extension ProjectDetails {

    /// Nil on the days on which it takes posts.
    package func whyClosed(at now: Timestamp) -> String? {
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
        if !access.takesPosts(from: user) { try access.require(.contributor) }
        try access.requireUnblocked()
        return access
    }

    /// For someone who is about to vote, comment or flag. It counts against their limit.
    func find(
        _ slug: String, for caller: Caller, using feature: ProjectFeature, _ act: LimitedAction, at now: Timestamp
    ) throws -> ProjectAccess {
        _ = try act == .flags ? caller.signedIn() : caller.named()
        let access = try find(slug, for: caller)
        try access.require(feature: feature)
        try access.requireUnblocked()
        try access.limit(on: act)?.spend(in: db, at: now)
        return access
    }

    /// Makes a participant of a user who could not otherwise have reports here.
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
