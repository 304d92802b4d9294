import Certificates
import SystemSupport
import TrigpointAPI
import TrigpointCommon
import TrigpointStore

/// The server's own certificate authority. It is never replaced unasked, because every phone would have to trust the
/// new one. Everything here blocks.
struct LocalAuthority {
    /// Certificates are renewed only at a start, so this is how long a server can surely run without one.
    private static let renewalMargin = Duration.days(180)

    private let identity: Identity
    private let folder: DataFolder
    private let names: LocalNames
    private let now: Timestamp

    var certificate: Certificate { identity.certificate }

    init(folder: DataFolder, names: LocalNames, now: Timestamp) throws {
        (self.folder, self.names, self.now) = (folder, names, now)
        if let address = IPAddress(names.preferred), !address.isLocal {
            throw TransportSecurity.Unusable(
                description: "\(address) is not a private address, so it needs a certificate from a public authority")
        }
        let path = folder.authorityIdentity
        if FileSystem.exists(path) {
            identity = try TransportSecurity.explaining("cannot use \(path)", advice: Self.startingAgain(folder)) {
                try Identity(pem: String(smallFile: path))
            }
        } else {
            // The time tells it from an earlier authority in a phone's list.
            identity = try .authority(named: "Trigpoint authority \(now)", permitting: names.permitted, at: now.date)
            try folder.keep(identity.pem(), at: path)
        }
        try folder.keep(certificate.pem(), at: folder.authorityCertificate)
    }

    /// The identity from the last start while it still serves, and otherwise a new one.
    func serverIdentity() throws -> Identity {
        if let kept = try? Identity(pem: String(smallFile: folder.serverIdentity)), stillServes(kept.certificate) {
            return kept
        }
        let issued = try identity.issue(named: "Trigpoint server", for: names.all, at: now.date)
        try TransportSecurity.explaining(
            "the server's authority cannot vouch for \(names.preferred)", advice: Self.startingAgain(folder)
        ) { try issued.certificate.verify(under: certificate, at: now.date) }
        try folder.keep(issued.pem(), at: folder.serverIdentity)
        return issued
    }

    private func stillServes(_ server: Certificate) -> Bool {
        names.all.allSatisfy(server.covers) && !server.expires(before: (now + Self.renewalMargin).date)
            && (try? server.verify(under: certificate, at: now.date)) != nil
    }

    private static func startingAgain(_ folder: DataFolder) -> String {
        "Removing \(folder.certificates) makes a new authority, which every phone must then trust"
    }
}
