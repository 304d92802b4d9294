import Curl
import Database
import Formats
import TrigpointAPI
import TrigpointCommon
import TrigpointStore
import WebPush

struct PushNotification: Job {
    static let kind = "push_notification"
    /// The attempts span about half an hour.
    static let maxAttempts = 7
    /// Nil for the test that a phone has asked for.
    let notification: Int64?
    let signIn: Token.ID
}

/// The allowlist of hosts that a browser's push subscription may point to.
struct PushServices: Sendable {
    /// The push services of Chrome, Firefox, Safari and Edge. Their subdomains are allowed too.
    ///
    /// Chrome's other channels, such as Beta, use `jmt17.google.com`.
    private static let known = [
        "fcm.googleapis.com", "jmt17.google.com", "push.services.mozilla.com", "push.apple.com", "notify.windows.com",
    ]

    /// Further services that the operator allows, each as `host` or `host:port`.
    let allowed: [String]

    /// Returns the endpoint's origin and whether the operator added it, or nil if it is not allowed. The pattern is
    /// strict, so that libcurl cannot parse a different host from the URL.
    func service(at endpoint: String) -> (origin: String, isOperators: Bool)? {
        let form = /((https?):\/\/([a-z0-9.-]+(?::[0-9]+)?))\/[!-~]*/.matchingSemantics(.unicodeScalar)
        guard endpoint.utf8.count <= 2000, let (_, origin, scheme, host) = endpoint.wholeMatch(of: form)?.output else {
            return nil
        }
        if allowed.contains(String(host)) { return (String(origin), true) }
        return scheme == "https" && Self.known.contains { ".\(host)".hasSuffix(".\($0)") }
            ? (String(origin), false) : nil
    }
}

struct PushDelivery: Sendable {
    /// What the field app's service worker shows.
    private struct Message: Encodable {
        let title, body, url: String

        static let test = Message(title: "Trigpoint", body: "✓", url: FieldAppLink.address)
    }

    static let concurrency = 8

    let store: Store
    let services: PushServices
    let tokens: PushTokens
    let log: Log
    private let curl = Curl(label: "push", width: concurrency)

    func perform(_ job: PushNotification, _ attempt: JobAttempt) async throws {
        let user: User.ID? = try await store.read {
            try $0.value("SELECT user_id FROM credentials WHERE id = \(job.signIn)")
        }
        guard let user else { return }
        try await store.inLanguage(of: user) { try await push(job, attempt) }
    }

    private func push(_ job: PushNotification, _ attempt: JobAttempt) async throws {
        let (subscriptions, notifications) = try await store.readInPresentLanguage { db in
            try (
                db.rows("SELECT endpoint, p256dh, auth FROM push_subscriptions WHERE credential_id = \(job.signIn)") {
                    try (
                        endpoint: $0["endpoint", as: String.self],
                        receiver: PushReceiver(p256dh: $0["p256dh"], auth: $0["auth"])
                    )
                }, db.notifications.list(where: "notifications.key = \(job.notification)", limit: 1)
            )
        }
        let news = notifications.first.map {
            Message(title: $0.projectName, body: $0.item.text, url: FieldAppLink.opening($0.item))
        }
        guard case (let endpoint, let receiver?)? = subscriptions.first,
            let message = job.notification == nil ? .test : news, let service = services.service(at: endpoint)
        else { return }

        let authorization = try await tokens.authorization(
            for: service.origin, keyPEM: store.privateKey(for: .push), at: store.clock())
        let headers = [
            "Authorization: \(authorization)", "Content-Encoding: aes128gcm", "Content-Type: application/octet-stream",
            "TTL: 86400",
        ]
        let (status, body) = try await curl.post(
            receiver.encrypt(message.jsonBytes()), to: endpoint, headers: headers, timeout: .seconds(20)
        ) { service.isOperators || IPAddress($0)?.isPublic == true }

        if status == 404 || status == 410 {
            try await store.write { db, _ in try db.run("DELETE FROM push_subscriptions WHERE endpoint = \(endpoint)") }
        } else if !(200..<300).contains(status) {
            let reason = String(decoding: body.prefix(1000), as: UTF8.self)
            if status == 403, reason.contains("BadJwtToken") { tokens.noteRefusedToken(at: service.origin) }
            // The endpoint's path is a secret, which a service may repeat.
            let path = endpoint.dropFirst(service.origin.count)
            let shown = (path.count > 1 ? reason.replacing(path, with: "/…") : reason).asLine(maxLength: 300)
            let cause = "The push service \(service.origin) answered \(status) \(shown)"
            let outcome = DeliveryOutcome.temporaryFailure(cause, in: attempt)
            if case .failed = outcome { log.error(cause) }
            try outcome.throwIfPostponed()
        }
    }
}
