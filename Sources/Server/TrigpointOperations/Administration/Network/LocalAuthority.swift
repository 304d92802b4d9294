import Certificates
import SystemSupport
import TrigpointAPI
import TrigpointCommon
import TrigpointStore

/// The server's own certificate authority. It is never replaced automatically, because every phone would have to trust
/// the new one. Every method blocks the thread.
struct LocalAuthority {
    /// A certificate is renewed if it expires within this time. Renewal happens only at startup, so this is how long a
    /// server can safely run without a restart.
    private static let renewalMargin = Duration.days(180)

    private let identity: Identity
    private let folder: DataFolder
    private let names: LocalNames
    private let now: Timestamp

    var certificate: Certificate { identity.certificate }

    init(folder: DataFolder, names: LocalNames, now: Timestamp) throws {
        (self.folder, self.names, self.now) = (folder, names, now)
        if let address = IPAddress(names.preferred), !address.isLocal {
            throw TransportSecurity.UnusableCertificate(
                description: "\(address) is not a private address, so it needs a certificate from a public authority")
        }
        let path = folder.authorityIdentity
        if FileSystem.exists(path) {
            identity = try TransportSecurity.withErrorContext("cannot use \(path)", advice: Self.resetAdvice(folder)) {
                try Identity(pem: String(smallFile: path))
            }
        } else {
            // The time in the name distinguishes it from an earlier authority in a phone's list.
            identity = try .authority(named: "Trigpoint authority \(now)", permitting: names.permitted, at: now.date)
            try folder.writeAtomically(identity.pem(), at: path)
        }
        try folder.writeAtomically(certificate.pem(), at: folder.authorityCertificate)
    }

    /// Returns the saved server certificate and key if they are still valid, and otherwise issues new ones.
    func serverIdentity() throws -> Identity {
        if let kept = try? Identity(pem: String(smallFile: folder.serverIdentity)), isStillValid(kept.certificate) {
            return kept
        }
        let issued = try identity.issue(named: "Trigpoint server", for: names.all, at: now.date)
        try TransportSecurity.withErrorContext(
            "the server's authority cannot vouch for \(names.preferred)", advice: Self.resetAdvice(folder)
        ) { try issued.certificate.verify(under: certificate, at: now.date) }
        try folder.writeAtomically(issued.pem(), at: folder.serverIdentity)
        return issued
    }

    private func isStillValid(_ server: Certificate) -> Bool {
        names.all.allSatisfy(server.covers) && !server.expires(before: (now + Self.renewalMargin).date)
            && (try? server.verify(under: certificate, at: now.date)) != nil
    }

    private static func resetAdvice(_ folder: DataFolder) -> String {
        "Removing \(folder.certificates) makes a new authority, which every phone must then trust"
    }
}
