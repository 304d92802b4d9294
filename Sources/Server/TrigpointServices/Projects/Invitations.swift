import Cryptography
import Database
import TrigpointAPI
import TrigpointCommon
import TrigpointStore

package struct Invitations: Sendable {
    fileprivate struct Offer: Sendable {
        let id: Invitation.ID
        let role: Role
        let projectKey: ProjectKey
        let slug: String
        let projectName: String
        let invitee: User.ID?
    }

    static let lifetime = Duration.days(14)
    static let uses = 1...1000
    static let maxOpen = 1000

    let store: Store
    package let canSendMail: Bool

    package func invitations(to slug: String, as caller: Caller) async throws -> [Invitation] {
        try await store.read { db in
            let access = try db.projects.find(slug, for: caller, needing: .owner)
            return try db.rows(
                """
                SELECT id, role, uses_left, expires_at FROM invitations
                WHERE project_key = \(access.key) AND invitee_id IS NULL AND \(isOpen(at: store.clock())) ORDER BY expires_at DESC
                """
            ) { try Invitation(id: $0["id"], role: $0["role"], usesLeft: $0["uses_left"], expiresAt: $0["expires_at"]) }
        }
    }

    package func create(_ request: InvitationRequest, to slug: String, as caller: Caller) async throws -> Invitation {
        try await store.write { db, now in
            let access = try db.projects.find(slug, for: caller, needing: .owner)
            let uses = request.uses ?? 1
            guard Self.uses.contains(uses) else {
                throw Problem.invalid("uses", .mustBe(from: 1, upTo: Self.uses.upperBound))
            }
            let open: Int? = try db.value(
                "SELECT COUNT(*) FROM invitations WHERE project_key = \(access.key) AND invitee_id IS NULL AND \(isOpen(at: now))"
            )
            guard open ?? 0 < Self.maxOpen else {
                throw Problem.limitReached("A project can have \(Self.maxOpen) open invitations. Withdraw one first.")
            }
            let secret = Secret.generate()
            let invitation = Invitation(
                id: Invitation.ID(), role: request.role, usesLeft: uses, expiresAt: now + Self.lifetime,
                url: caller.origin + Pages.join.filled(with: Argument(.secret, secret.revealed)))
            try db.events.emit(.invitationCreated, in: access, at: now, details: [request.role.rawValue])
            try db.run(
                """
                INSERT INTO invitations (id, project_key, role, secret_hash, uses_left, created_by, expires_at, event_key)
                VALUES (\(invitation.id), \(access.key), \(request.role), \(secret.digest), \(uses), \(access.user?.id),
                    \(invitation.expiresAt), (SELECT MAX(key) FROM events WHERE project_key = \(access.key)))
                """)
            return invitation
        }
    }

    package func revoke(_ id: Invitation.ID, to slug: String, as caller: Caller) async throws {
        try await store.write { db, now in
            let access = try db.projects.find(slug, for: caller, needing: .owner)
            guard try db.run("DELETE FROM invitations WHERE id = \(id) AND project_key = \(access.key)") == 1 else {
                throw Problem.notFound("The project has no open invitation with that id.")
            }
            try db.events.emit(.invitationRevoked, in: access, at: now)
        }
    }

    package func offer(_ secret: String) async throws -> InvitationOffer {
        let offer = try await find(secret)
        var shown = InvitationOffer(projectName: offer.projectName, role: offer.role)
        if let id = offer.invitee {
            (shown.invitee, shown.email) = try await store.read {
                try ($0.members.people(among: "\(id)").first, $0.invitees.email(of: id, in: offer.projectKey))
            }
        }
        return shown
    }

    private func find(_ secret: String) async throws -> Offer {
        let offers = try await store.read { db in
            try db.rows(
                """
                SELECT invitations.id, role, key, slug, name, invitee_id FROM invitations JOIN projects ON key = project_key
                WHERE secret_hash = \(Secret(presented: secret).digest) AND \(isOpen(at: store.clock()))
                """
            ) {
                try Offer(
                    id: $0["id"], role: $0["role"], projectKey: $0["key"], slug: $0["slug"], projectName: $0["name"],
                    invitee: $0["invitee_id"])
            }
        }
        guard let offer = offers.first else { throw Problem.linkExpired }
        return offer
    }

    /// Accepts an invitation. A user who already has that role or a higher one keeps it, and spends none of its uses.
    package func join(_ request: JoinRequest, as caller: Caller) async throws -> Joined {
        let offer = try await find(request.secret)
        let account: ValidAccount? = if let account = request.account { try await ValidAccount(account) } else { nil }
        return try await store.write { db, now in
            let user =
                try offer.invitee.map { try become($0, by: offer, with: account, as: caller, db, at: now) }
                ?? join(by: offer, with: account, as: caller, db, at: now)
            return try Joined(
                project: db.projects.find(offer.slug, seenBy: user).payload,
                session: account == nil ? nil : db.credentials.insertSignIn(for: user, at: now))
        }
    }

    private func join(
        by offer: Offer, with account: ValidAccount?, as caller: Caller, _ db: Connection, at now: Timestamp
    ) throws -> User {
        let user =
            try account.map { try db.users.insert($0, isAdmin: false, at: now) } ?? caller.signedInWithAccount()
        let before = try db.members.role(of: user, inProject: offer.projectKey)
        if before.map({ $0 < offer.role }) ?? true {
            guard try !db.invitations.isSuperseded(offer, for: user) else { throw Problem.linkExpired }
            try spend(offer, db, at: now)
            try db.members.setRole(offer.role, of: user, inProject: offer.projectKey)
            try db.run(
                "UPDATE members SET invitation_id = \(offer.id) WHERE project_key = \(offer.projectKey) AND user_id = \(user.id)"
            )
            try db.events.emit(
                before == nil ? .memberAdded : .memberChanged, in: db.projects.find(offer.slug, seenBy: user),
                at: now,
                member: user.id,
                details: [offer.role.rawValue])
        }
        return user
    }

    private func become(
        _ invitee: User.ID, by offer: Offer, with account: ValidAccount?, as caller: Caller, _ db: Connection,
        at now: Timestamp
    ) throws -> User {
        try spend(offer, db, at: now)
        let user = try account.map { try db.invitees.accept(invitee, as: $0) } ?? caller.signedInWithAccount()
        if account == nil {
            guard try !db.invitations.isSuperseded(offer, for: user) else { throw Problem.linkExpired }
            try db.invitees.handOver(invitee, to: user, in: offer.projectKey, at: now)
        }
        try db.events.emit(
            .invitationAccepted, in: db.projects.find(offer.slug, seenBy: user), at: now, member: user.id)
        return user
    }

    private func spend(_ offer: Offer, _ db: Connection, at now: Timestamp) throws {
        let used = try db.run(
            "UPDATE invitations SET uses_left = uses_left - 1 WHERE id = \(offer.id) AND \(isOpen(at: now))")
        guard used == 1 else { throw Problem.linkExpired }
    }

    private func isOpen(at now: Timestamp) -> SQL { "uses_left > 0 AND expires_at > \(now)" }
}

extension Connection {
    var invitations: InvitationQueries { InvitationQueries(db: self) }
}

/// The queries for invitations.
struct InvitationQueries {
    let db: Connection

    /// Whether someone else has removed the user, or changed their role, since the invitation was made.
    ///
    /// It compares event keys instead of timestamps, so that a wrong clock makes no difference.
    fileprivate func isSuperseded(_ offer: Invitations.Offer, for user: User) throws -> Bool {
        try db.exists("SELECT 1 FROM invitations WHERE id = \(offer.id) AND \(Self.isSuperseded(for: user))")
    }

    /// Deletes the invitations that predate the user's removal or change of role. Call it before erasing the user from
    /// the history, which `isSuperseded` relies on.
    func withdraw(overruledFor user: User, in access: ProjectAccess) throws {
        try db.run(
            "DELETE FROM invitations WHERE project_key = \(access.key) AND invitee_id IS NULL AND \(Self.isSuperseded(for: user))"
        )
    }

    /// Deletes the invitations that the user created or joined through. Call it when an admin deactivates or deletes
    /// the account, or the user could come back through one of them under another name.
    func withdraw(knownTo user: User) throws {
        try db.run(
            """
            DELETE FROM invitations
            WHERE created_by = \(user.id) OR invitee_id = \(user.id) OR id IN (SELECT invitation_id FROM members WHERE user_id = \(user.id))
            """)
    }

    private static func isSuperseded(for user: User) -> SQL {
        """
        EXISTS (
            SELECT 1 FROM events WHERE events.project_key = invitations.project_key AND key > invitations.event_key
                AND member_id = \(user.id) AND action IN \(list: [Event.Action.memberRemoved, .memberChanged])
                AND COALESCE(actor_id, '') <> member_id)
        """
    }

    /// Deletes the invitation that a removed member joined through, which they could use again with a new account.
    func withdraw(usedBy member: User, in access: ProjectAccess, at now: Timestamp) throws {
        let withdrawn = try db.run(
            """
            DELETE FROM invitations WHERE project_key = \(access.key) AND uses_left > 0 AND expires_at > \(now)
                AND id = (SELECT invitation_id FROM members WHERE project_key = \(access.key) AND user_id = \(member.id))
            """)
        if withdrawn > 0 { try db.events.emit(.invitationRevoked, in: access, at: now) }
    }
}
