import Database
import TrigpointAPI
import TrigpointCommon

/// Imports a table of people. A row is about an account or a member where it names one, and otherwise invites someone.
struct MemberImport {
    private struct Entry {
        let user: User?
        let role: Role?
        let name, email, reference: String?
    }

    let caller: Caller
    let access: ProjectAccess
    let canSendMail: Bool
    let db: Connection
    let now: Timestamp

    func run(_ sheet: Spreadsheet<MemberColumn>) throws -> ImportOutcome {
        var (outcome, seen, mailCount) = (ImportOutcome(), Set<String>(), 0)
        let entries = try sheet.read(each: "member") { row in
            let entry = try entry(in: row)
            let identities = [entry.user?.id.description, entry.reference.map { "reference " + $0.searchKey }]
                .compactMap(\.self)
            let fallback = "\(entry.email?.comparisonKey ?? "") \(entry.name?.searchKey ?? "")"
            for identity in identities.isEmpty ? [fallback] : identities where !seen.insert(identity).inserted {
                throw Problem.invalid(
                    entry.user == nil ? entry.reference == nil ? "person" : "reference" : "user", "is in the file twice"
                )
            }
            return entry
        }
        // Owners go first, so that the project keeps one while another steps down.
        for entry in entries.filter({ $0.role == .owner }) + entries.filter({ $0.role != .owner }) {
            let before = try entry.user.flatMap { try db.members.role(of: $0, inProject: access.key) }
            let after = entry.role ?? before ?? .contributor
            if let user = entry.user {
                try db.members.change(roleOf: user, from: before, to: after, in: access, at: now)
            }
            let user = try entry.user ?? db.invitees.insert(named: entry.name ?? "", role: after, in: access, at: now)
            let (isUpdated, isInvited) = try update(user, from: entry)
            let isChanged = isUpdated || before != after
            if isInvited { mailCount += 1 }
            if before == nil {
                outcome.added += 1
            } else if isChanged {
                outcome.changed += 1
            } else {
                outcome.known += 1
            }
        }
        if mailCount > 0 {
            outcome.warnings = [
                canSendMail
                    ? "The import mails \(mailCount.counting("invitation"))."
                    : "This server cannot send e-mail. Print the invitations under Members."
            ]
        }
        sheet.describe(in: &outcome)
        return outcome
    }

    private func entry(in row: Spreadsheet<MemberColumn>.Row) throws -> Entry {
        let name = try [row[.firstName], row[.name]].compactMap { $0?.asBareCell.asLine(maxLength: .max) }.joined(
            separator: " "
        ).validRealName()
        let email = try row[.email]?.asBareCell.validEmail()
        let reference = try row[.reference]?.asBareCell.validLine("reference", maxLength: 80).nonEmpty
        let role = try row[.role].map(Self.role)
        let referenced = try reference.flatMap { try db.members.withReference($0, in: access).first }
        let user =
            try row[.user].map { try account(named: $0.asBareCell) } ?? referenced
            ?? known(name: name, email: email, hasReference: reference != nil, isRaised: role ?? .viewer > .contributor)
        if let referenced, referenced.id != user?.id {
            throw Problem.invalid("reference", "belongs to \((referenced.realName ?? referenced.name).quoted)")
        }
        if user == nil {
            guard name?.contains(where: \.isLetter) == true else {
                throw Problem.invalid("name", "is required, to invite someone who is no member yet")
            }
            guard role != .owner else {
                throw Problem.invalid("role", "can be owner only once the invitation has been accepted")
            }
        }
        return Entry(user: user, role: role, name: name, email: email, reference: reference)
    }

    /// Finds an account. Only an admin can name a newcomer by e-mail address: others would learn whose address it is.
    private func account(named login: String) throws -> User {
        if let user = try db.users.find(login: login),
            try user.name.comparisonKey == login.comparisonKey || caller.user?.isAdmin == true
                || db.members.role(of: user, inProject: access.key) != nil
        {
            return user
        }
        throw Problem.invalid(
            "user", "\(login.quoted) is no user name. To invite someone, leave it out and give their name")
    }

    /// Finds someone by their address or else their name. Two farms may share either, and then differ in their
    /// references.
    private func known(name: String?, email: String?, hasReference: Bool, isRaised: Bool) throws -> User? {
        func isFree(_ user: User) throws -> Bool {
            try !hasReference
                || !db.exists(
                    "SELECT 1 FROM members WHERE project_key = \(access.key) AND user_id = \(user.id) AND reference IS NOT NULL"
                )
        }
        if let email {
            let members = try db.members.withEmail(email, in: access).filter(isFree)
            let namesakes = try name.map { try db.members.withName($0, in: access) } ?? []
            let both = members.filter(namesakes.contains)
            if let member = try db.members.only(of: both.isEmpty ? members : both, called: email, as: "email") {
                return member
            }
            // With a name, the address's owner is invited like anyone else, and decides for themselves.
            if name == nil, caller.user?.isAdmin == true { return try db.users.find(login: email) }
        }
        guard let name else { return nil }
        // Anyone can give themselves a name, so an account never gets a reference or a staff role by its name alone.
        let namesakes = try db.members.withName(name, in: access).filter { user in
            try isFree(user)
                && (db.invitees.isInvitee(user.id)
                    ? email == nil || db.invitees.email(of: user.id, in: access.key) == nil
                    : email == nil && !hasReference && !isRaised)
        }
        return try db.members.only(of: namesakes, called: name, as: "name")
    }

    /// Stores what the table says with the membership. Once people have an account, that is their own.
    private func update(_ user: User, from entry: Entry) throws -> (isChanged: Bool, isInvited: Bool) {
        func set(_ column: SQL, to text: String?, key: String?) throws -> Bool {
            try text != nil
                && db.run(
                    """
                    UPDATE members SET \(column) = \(text), \(column)_key = \(key)
                    WHERE project_key = \(access.key) AND user_id = \(user.id) AND COALESCE(\(column), '') <> \(text)
                    """) == 1
        }
        let hasNewReference = try set("reference", to: entry.reference, key: entry.reference?.searchKey)
        let hasNewName = try set("enrolled_name", to: entry.name, key: entry.name?.searchKey)
        let hasNewAddress = try set("enrolled_email", to: entry.email, key: entry.email?.comparisonKey)
        if hasNewReference || hasNewName {
            try db.tasks.copyEnrolment(where: "project_key = \(access.key) AND assignee_id = \(user.id)")
        }
        let isInvitee = try db.invitees.isInvitee(user.id)
        if isInvitee, hasNewName { try db.users.setRealName(entry.name, of: user) }
        if isInvitee, hasNewAddress { try db.invitees.invite(user, in: access, at: now) }
        return (hasNewReference || hasNewName || hasNewAddress, isInvitee && hasNewAddress)
    }

    private static func role(_ text: String) throws(Problem) -> Role {
        guard let role = Role(rawValue: text.asBareCell.lowercased()) else {
            throw .invalid("role", "must be viewer, contributor, reviewer or owner, not \(text.quoted)")
        }
        return role
    }
}
