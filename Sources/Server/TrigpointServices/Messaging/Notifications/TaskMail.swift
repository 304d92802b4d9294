import Database
import TrigpointAPI
import TrigpointCommon
import TrigpointStore

/// Mails all of an assignee's news that waits, as one message.
struct MailTaskNews: MessageJob {
    static let kind = "mail_task_news"
    let user: User.ID
    let project: Int64

    var fallbackProject: Int64? { project }
    var waiting: SQL {
        "notifications.user_id = \(user) AND notifications.project_key = \(project) AND awaits_mail = 1"
    }
}

/// Mails an invitee their personal link. It is made just before it is sent, so that the secret is never stored.
struct MailInvitation: MessageJob {
    static let kind = "mail_invitation"
    let user: User.ID
    let project: Int64

    var fallbackProject: Int64? { project }
}

extension NotificationQueries {
    /// Queues a notification about the user's own task. Those that arise together share one mail and one push.
    func enqueueTaskNews(notification key: Int64, to user: User.ID, in access: ProjectAccess, at now: Timestamp) throws
    {
        let previous: Timestamp? = try db.value(
            "SELECT created_at FROM notifications WHERE user_id = \(user) AND key < \(key) ORDER BY key DESC LIMIT 1")
        let job = MailTaskNews(user: user, project: access.key.number)
        if previous != now { try enqueueDeliveries(notification: key, of: .task, to: user, byMail: false, at: now) }
        guard access.project.settings.isSample != true, try taskMailAddress(for: job) != nil else { return }
        // A job that was lost must not hold up the mail for ever.
        let isQueued = try db.exists(
            "SELECT 1 FROM notifications WHERE \(job.waiting) AND created_at > \(now + .days(-1))")
        try db.run("UPDATE notifications SET awaits_mail = 1 WHERE key = \(key)")
        if !isQueued { try enqueue(job, at: now) }
    }

    /// Returns where the user's news of tasks goes, or nil if they want none.
    fileprivate func taskMailAddress(for job: MailTaskNews) throws -> String? {
        try db.value("SELECT \(TaskQueries.mailAddress(in: ProjectKey(job.project))) FROM users WHERE id = \(job.user)")
    }

    /// Marks the news up to a key as dealt with, and queues what has come since.
    func finish(_ job: MailTaskNews, upTo last: Int64, at now: Timestamp) throws {
        try db.run("UPDATE notifications SET awaits_mail = 0 WHERE \(job.waiting) AND key <= \(last)")
        if try db.exists("SELECT 1 FROM notifications WHERE \(job.waiting)") { try enqueue(job, at: now) }
    }

    /// After five mails in an hour, the news gathers for the rest of that hour.
    private func enqueue(_ job: MailTaskNews, at now: Timestamp) throws {
        var delay = Duration.zero
        do {
            try RateLimit(5, per: .hours(1), for: "task mails", job.user.description).spend(in: db, at: now)
        } catch let limit as RateLimit.Exceeded {
            delay = limit.wait
        }
        try db.jobs.enqueue(job, at: now + delay)
    }
}

extension NotificationMailer {
    private static let maxListed = 30

    func perform(_ job: MailTaskNews, _ attempt: JobAttempt) async throws {
        let (last, letter): (Int64?, (AutomaticMail, String)?) = try await store.writeInPresentLanguage { db, now in
            try (db.value("SELECT MAX(key) FROM notifications WHERE \(job.waiting)"), news(for: job, db, at: now))
        }
        if let (mail, address) = letter {
            try await relay.sendAutomatic(
                mail, to: address, called: job.user.description, at: store.clock(), in: attempt, log: log)
        }
        try await store.write { db, now in try db.notifications.finish(job, upTo: last ?? 0, at: now) }
    }

    func perform(_ job: MailInvitation, _ attempt: JobAttempt) async throws {
        let letter: (AutomaticMail, String)? = try await store.writeInPresentLanguage { db, now in
            guard let access = try db.projects.systemAccess(ProjectKey(job.project)),
                let address = try db.invitees.email(of: job.user, in: access.key),
                let user = try db.users.find(where: "id = \(job.user) AND deactivated_at IS NULL AND is_invited = 1")
            else { return nil }
            let link = try db.invitees.makeLink(for: job.user, in: access.key, shownTo: nil, origin: origin, at: now)
            return (.invitation(for: user.realName ?? user.name, to: access.project.name, link: link), address)
        }
        guard let (mail, address) = letter else { return }
        try await relay.sendAutomatic(
            mail, to: address, called: job.user.description, at: store.clock(), in: attempt, log: log)
    }

    private func news(for job: MailTaskNews, _ db: Connection, at now: Timestamp) throws -> (AutomaticMail, String)? {
        let newest = try db.notifications.list(where: job.waiting, limit: Self.maxListed)
        guard !newest.isEmpty, let address = try db.notifications.taskMailAddress(for: job),
            let access = try db.projects.systemAccess(ProjectKey(job.project))
        else { return nil }
        // A task may have been given to someone else since.
        let isTheirs: SQL =
            "tasks.id IN \(list: newest.compactMap(\.item.taskID)) AND \(unindexed: "assignee_id") = \(job.user)"
        let tasks = try db.tasks.list(where: isTheirs, in: access, limit: Self.maxListed, isBrief: true).map(\.task)
        let items = tasks.compactMap { task in newest.first { $0.item.taskID == task.id }.map { ($0.item, task) } }
        guard let first = items.first else { return nil }
        let isInvitee = try db.invitees.isInvitee(job.user)
        let link =
            isInvitee
            ? try db.invitees.makeLink(for: job.user, in: access.key, shownTo: nil, origin: origin, at: now)
            : origin + FieldAppLink.opening(first.0)
        let unlisted = try db.count("SELECT 1 FROM notifications WHERE \(job.waiting)", upTo: .max) - Self.maxListed
        return (
            .taskNews(
                items, andMore: max(unlisted, 0), project: access.project.name, link: link, isInvitee: isInvitee,
                origin: origin), address
        )
    }
}
