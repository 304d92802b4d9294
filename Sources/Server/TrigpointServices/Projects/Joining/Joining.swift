import Database
import TrigpointAPI
import TrigpointCommon
import TrigpointStore

/// Lets people join an open project without an invitation. Having no role, they see no originals or exact positions.
package struct Joining: Sendable {
    private static let nicknameLengths = 2...24

    let store: Store

    package func check(nickname: String, for slug: String, as caller: Caller) async throws -> NicknameCheck {
        let refusal: Problem? = try await store.write { db, now in
            _ = try db.users.openProject(slug, for: caller)
            try RateLimit(600, per: .hours(1), for: "nicknames", caller.address).spend(in: db, at: now)
            do {
                _ = try Self.availableNickname(nickname, in: db)
                return nil
            } catch let problem as Problem {
                return problem
            }
        }
        return NicknameCheck(
            complaint: refusal?.translated.detail(calling: localized("A nickname")), reason: refusal?.reason,
            arguments: refusal?.arguments)
    }

    package func join(_ slug: String, _ request: ParticipationRequest, as caller: Caller) async throws -> Joined {
        try await store.write { db, now in
            let guest = try createGuestIfRequested(request, to: slug, caller, db, at: now)
            let access = try db.projects.join(db.projects.find(slug, seenBy: guest ?? caller.signedIn()))
            try db.terms.accept(request.terms, in: access, at: now)
            if let entrant = request.entrant { _ = try db.entrants.set(entrant, in: access, at: now) }
            try db.statistics.countActivity(in: access, at: now)
            return Joined(
                project: access.payload, session: try guest.map { try db.credentials.insertSignIn(for: $0, at: now) })
        }
    }

    /// Creates a guest or anonymous account if the request asks for one. Otherwise returns nil.
    private func createGuestIfRequested(
        _ request: ParticipationRequest, to slug: String, _ caller: Caller, _ db: Connection, at now: Timestamp
    ) throws -> User? {
        let project = try db.projects.find(slug, for: caller).project
        if let nickname = request.nickname {
            _ = try db.users.openProject(slug, for: caller)
            let name = try Self.availableNickname(nickname, in: db)
            try RateLimit(30, per: .hours(1), for: "sign-ups", caller.address).spend(in: db, at: now)
            return try db.users.insertGuest(named: name, at: now)
        }
        guard request.anonymous == true else {
            guard project.isOpenTo(caller.user) else { throw Problem.byInvitation }
            return nil
        }
        guard project.acceptsAnonymousReports else {
            throw Problem.forbidden("This project takes no anonymous reports.")
        }
        try RateLimit.anonymous(caller).spend(in: db, at: now)
        return try db.users.insertAnonymousUser(at: now)
    }

    private static func availableNickname(_ nickname: String, in db: Connection) throws -> String {
        let name = try nickname.validLine("nickname", maxLength: nicknameLengths.upperBound, required: true)
        let scalars = name.unicodeScalars
        guard scalars.first?.startsWord == true, scalars.allSatisfy(\.isPartOfWord) else {
            throw Problem.invalid("nickname", .notANickname)
        }
        guard nicknameLengths.contains(scalars.count) else {
            throw Problem.invalid("nickname", .tooShort(least: nicknameLengths.lowerBound))
        }
        guard try !db.users.isTaken(name: name) else { throw Problem.alreadyTaken("nickname", name) }
        return name
    }
}

extension UserQueries {
    fileprivate func openProject(_ slug: String, for caller: Caller) throws -> ProjectAccess {
        let access = try db.projects.find(slug, for: caller)
        guard access.project.isOpen else { throw Problem.byInvitation }
        return access
    }

    /// Creates an anonymous account, which reviewers can block like any other. Its name holds a space, so it cannot
    /// collide with a chosen name.
    func insertAnonymousUser(at now: Timestamp) throws -> User {
        try insertGuest(named: "Anonymous \(User.ID().description.suffix(10))", isAnonymous: true, at: now)
    }

    package func insertGuest(named name: String, isAnonymous: Bool = false, at now: Timestamp) throws -> User {
        try db.run(
            """
            INSERT INTO users (id, name, name_key, is_admin, is_guest, is_anonymous, created_at)
            VALUES (\(User.ID()), \(name), \(name.comparisonKey), \(false), \(true), \(isAnonymous), \(now))
            """)
        return try find(named: name)
    }
}

extension RateLimit {
    /// The limit on anonymous sign-ups and unauthenticated reports from one IP address.
    static func anonymous(_ caller: Caller) -> RateLimit {
        RateLimit(120, per: .hours(1), for: "anonymous", caller.address)
    }
}

extension Problem {
    fileprivate static let byInvitation = forbidden("This project is joined by invitation. Ask one of its owners.")
        .because("needs_invitation")
}
