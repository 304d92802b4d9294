import Database
import TrigpointAPI
import TrigpointCommon
import TrigpointStore
import WebPush

/// Manages whether a user's notifications are also sent by mail and by push.
package struct NotificationSettings: Sendable {
    let store: Store
    let canSendMail: Bool
    let services: PushServices

    package func channels(as caller: Caller) async throws -> NotificationChannels {
        let user = try caller.signedIn()
        let key = try await PushSender(pem: store.privateKey(for: .push)).publicKey()
        return try await store.read { db in
            let subscriptions: SQL = "SELECT 1 FROM push_subscriptions WHERE credential_id = \(caller.credential?.id)"
            var channels = try NotificationChannels(
                mail: canSendMail ? db.notifications.notificationMail(of: user.id) : .unavailable, pushKey: key,
                isPushing: db.exists(subscriptions))
            if canSendMail {
                channels.mailsTasks = try db.value("SELECT wants_task_mail FROM users WHERE id = \(user.id)")
            }
            return channels
        }
    }

    package func chooseMail(_ choice: MailChoice, as caller: Caller) async throws {
        let user = try caller.signedIn()
        try await store.write { db, now in
            if let mailsTasks = choice.mailsTasks {
                try db.run("UPDATE users SET wants_task_mail = \(mailsTasks) WHERE id = \(user.id)")
            }
            guard choice.isWanted else { return try db.notifications.setNotificationMail(.off, of: user) }
            guard canSendMail else {
                throw Problem(409, .mailUnavailable, "No e-mail", "This server cannot send e-mail.").because(
                    "mail_unavailable")
            }
            guard let address = user.email.flatMap(MailAddress.init) else {
                throw Problem.invalid("email", "must first be added to your account")
            }
            guard try db.notifications.notificationMail(of: user.id) != .on else { return }
            // A guest must confirm the address. Anyone can become a guest, and could otherwise have mail sent to a
            // stranger.
            guard user.isGuest == true else { return try db.notifications.setNotificationMail(.on, of: user) }
            for subject in [user.id.description, address.description.lowercased()] {
                try RateLimit(3, per: .days(1), for: "confirmations", subject).spend(in: db, at: now)
            }
            try db.notifications.setNotificationMail(.unconfirmed, of: user)
            try db.jobs.enqueue(AskToConfirmMail(user: user.id), at: now)
        }
    }

    package func confirmMail(_ secret: String) async throws {
        try await store.write { db, now in
            guard let user = try AccountLink.confirmMail.check(secret, in: db, at: now) else {
                throw Problem.linkExpired
            }
            try AccountLink.confirmMail.consume(secret, in: db, at: now)
            try db.notifications.setNotificationMail(.on, of: user)
        }
    }

    package func subscribe(_ subscription: PushSubscription, as caller: Caller) async throws {
        guard let credential = caller.credential else { throw Problem.signInRequired }
        let (endpoint, keys) = (subscription.endpoint, subscription.keys)
        guard services.service(at: endpoint) != nil else {
            throw Problem.invalid(
                "endpoint", "must be at a known push service, or one that this server's operator allows")
        }
        guard PushReceiver(p256dh: keys.p256dh, auth: keys.auth) != nil else {
            throw Problem.invalid("keys", "must be a P-256 point and 16 bytes, in base64url")
        }
        try await store.write { db, _ in
            try db.run(
                "DELETE FROM push_subscriptions WHERE credential_id = \(credential.id) OR endpoint = \(endpoint)")
            try db.run(
                """
                INSERT INTO push_subscriptions (credential_id, endpoint, p256dh, auth)
                VALUES (\(credential.id), \(endpoint), \(keys.p256dh), \(keys.auth))
                """)
        }
    }

    package func testPush(as caller: Caller) async throws {
        guard let credential = caller.credential else { throw Problem.signInRequired }
        try await store.write { db, now in
            try RateLimit(20, per: .hours(1), for: "test pushes", credential.user.id.description).spend(in: db, at: now)
            try db.jobs.enqueue(
                PushNotification(notification: nil, signIn: credential.id), lane: credential.id.description, at: now)
        }
    }

    package func unsubscribe(as caller: Caller) async throws {
        guard let credential = caller.credential else { throw Problem.signInRequired }
        try await store.write { db, _ in
            try db.run("DELETE FROM push_subscriptions WHERE credential_id = \(credential.id)")
        }
    }
}

extension NotificationQueries {
    func notificationMail(of user: User.ID) throws -> NotificationChannels.MailState {
        try db.value("SELECT notification_mail FROM users WHERE id = \(user)") ?? .off
    }

    func setNotificationMail(_ state: NotificationChannels.MailState, of user: User) throws {
        try db.run("UPDATE users SET notification_mail = \(state) WHERE id = \(user.id)")
    }

    /// Queues a notification for the user's push subscriptions and mail. Beyond the rate limit of 20 an hour, as in a
    /// bulk upload, it appears only in the inbox.
    func enqueueDeliveries(
        notification key: Int64, of kind: InboxItem.Kind, to user: User.ID, byMail: Bool = true, at now: Timestamp
    ) throws {
        let signIns: [Token.ID] = try db.values(
            "SELECT id FROM credentials JOIN push_subscriptions ON credential_id = id WHERE user_id = \(user) LIMIT 20"
        )
        let wantsMail =
            try byMail
            && (notificationMail(of: user) == .on
                || kind.isAlwaysMailed && db.exists("SELECT 1 FROM users WHERE id = \(user) AND email IS NOT NULL"))
        // Other notifications must not use up the allowance of alerts.
        let limit =
            kind.isAlwaysMailed
            ? RateLimit(100, per: .hours(1), for: "alerts", user.description)
            : RateLimit(20, per: .hours(1), for: "forwarded", user.description)
        guard wantsMail || !signIns.isEmpty, try limit.spendIfAllowed(in: db, at: now) else { return }
        for signIn in signIns {
            try db.jobs.enqueue(PushNotification(notification: key, signIn: signIn), lane: signIn.description, at: now)
        }
        if wantsMail { try db.jobs.enqueue(MailNotification(notification: key, user: user), at: now) }
    }
}

extension InboxItem.Kind {
    /// Whether it is mailed even to a member who has not asked for mail. An owner has chosen to send these.
    var isAlwaysMailed: Bool { self == .alert || self == .digest || self == .routed }
}
