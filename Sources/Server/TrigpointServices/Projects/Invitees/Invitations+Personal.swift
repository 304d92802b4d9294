import Database
import TrigpointAPI
import TrigpointCommon
import TrigpointStore

extension Invitations {
    package func letters(_ request: LetterRequest, in slug: String, _ page: PageRequest, as caller: Caller) async throws
        -> Page<Letter>
    {
        try await store.write { db, now in
            let access = try db.projects.find(slug, for: caller, needing: .owner)
            let conditions: [SQL?] = [
                "is_invited = 1", request.user.map { "name_key = \($0.comparisonKey)" },
                request.onlyWithoutEmail == true ? "enrolled_email IS NULL" : nil,
            ]
            let members = try db.members.list(where: .all(conditions.compactMap(\.self)), in: access, page)
            let letters = try members.items.map { member in
                // A letter for one person replaces one that was lost.
                if request.user != nil {
                    try db.run(
                        "DELETE FROM invitations WHERE invitee_id = \(member.user.id) AND created_by <> invitee_id")
                }
                let url = try db.invitees.makeLink(
                    for: member.user.id, in: access.key, shownTo: access.user, origin: caller.origin, at: now)
                return Letter(member: member, url: url, expiresAt: now + InviteeQueries.linkLifetime)
            }
            return Page(items: letters, nextCursor: members.nextCursor)
        }
    }

    /// Counts the members who have yet to accept.
    package func inviteeCount(in slug: String, as caller: Caller) async throws -> Int {
        try await store.read { db in
            let access = try db.projects.find(slug, for: caller, needing: .owner)
            return try db.count(
                "SELECT 1 FROM members JOIN users ON id = user_id WHERE project_key = \(access.key) AND is_invited = 1",
                upTo: .max)
        }
    }

    package func mailAgain(to name: String, in slug: String, as caller: Caller) async throws {
        try await store.write { db, now in
            let access = try db.projects.find(slug, for: caller, needing: .owner)
            let user = try db.users.find(named: name)
            guard canSendMail, try db.invitees.isInvitee(user.id),
                try db.invitees.email(of: user.id, in: access.key) != nil
            else {
                throw Problem(
                    409, .mailUnavailable, "No e-mail",
                    (canSendMail
                        ? "No invitation waits for this person at an e-mail address."
                        : "This server cannot send e-mail.") + " Print a letter instead.")
            }
            try RateLimit(5, per: .days(1), for: "invitations", user.id.description).spend(in: db, at: now)
            try db.jobs.enqueue(MailInvitation(user: user.id, project: access.key.number), at: now)
        }
    }
}
