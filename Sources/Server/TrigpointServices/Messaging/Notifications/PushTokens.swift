import Foundation
import Synchronization
import TrigpointAPI
import TrigpointCommon
import WebPush

/// Keeps a VAPID token for each push service, because Apple asks that one be used for at least an hour.
final class PushTokens: Sendable {
    private struct Service {
        var contact: PushContact
        var token: (header: String, madeAt: Timestamp)?
    }

    /// Half of a token's lifetime.
    private static let reusePeriod = Duration.hours(6)
    /// Browsers choose the subdomains, so their number needs a limit.
    private static let maxServices = 1000

    private let contact: PushContact
    private let isContactChosen: Bool
    private let services = Mutex<[String: Service]>([:])

    /// - Parameter origin: The server's address, which is the contact unless the operator has chosen one.
    init(options: ServerOptions, origin: String) {
        isContactChosen = options.pushContact != nil
        contact =
            options.pushContact ?? PushContact(origin)
            ?? options.mail.flatMap { PushContact("mailto:\($0.sender)") } ?? .nobody
    }

    /// Returns the value of the `Authorization` header.
    func authorization(for origin: String, keyPEM: String, at now: Timestamp) throws -> String {
        try services.withLock { services in
            let service = services[origin] ?? Service(contact: contact)
            // A token from the future was made by a wrong clock.
            if let (header, madeAt) = service.token, (Duration.minutes(-1)..<Self.reusePeriod).contains(now - madeAt) {
                return header
            }
            let header = try PushSender(pem: keyPEM)
                .authorization(for: origin, contact: service.contact.uri, at: now.date)
            if services.count >= Self.maxServices { services = [:] }
            services[origin] = Service(contact: service.contact, token: (header, now))
            return header
        }
    }

    /// Stops giving a service the contact that was guessed, whose domain may exist only on the local network.
    func noteRefusedToken(at origin: String) {
        guard !isContactChosen else { return }
        services.withLock { if $0[origin]?.contact != .nobody { $0[origin] = Service(contact: .nobody) } }
    }
}
