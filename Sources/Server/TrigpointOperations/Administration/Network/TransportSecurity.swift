import Certificates
import Foundation
import TrigpointAPI
import TrigpointCommon
import TrigpointServices
import TrigpointStore

/// The certificate that the server presents, if any, and where it came from.
package struct TransportSecurity: Sendable {
    /// A certificate chain and its private key, in PEM.
    package typealias Credentials = (chain: String, key: String)

    struct UnusableCertificate: Error, CustomStringConvertible {
        let description: String
    }

    package private(set) var credentials: Credentials?
    package private(set) var localNetwork: LocalNetwork?

    /// Loads or issues the certificate that the options ask for. This blocks the thread.
    package init(folder: DataFolder, options: ServerOptions) throws {
        switch options.transport {
        case .http:
            break
        case .https(let certificateFile, let keyFile):
            credentials = try Self.read(certificateFile, keyFile, options: options)
        case .localNetwork:
            let names = LocalNames(options: options)
            let authority = try LocalAuthority(folder: folder, names: names, now: options.clock())
            let server = try authority.serverIdentity()
            credentials = try (chain: server.certificate.pem(), key: server.key.pem())
            localNetwork = try LocalNetwork(names: names, authority: authority.certificate.der())
        }
    }

    /// Reads and checks a certificate and its key, because the HTTP library does not say why it rejects a pair.
    private static func read(
        _ certificateFile: String, _ keyFile: String, options: ServerOptions
    ) throws -> Credentials {
        let (chain, key) = try (String(smallFile: certificateFile), String(smallFile: keyFile))
        let certificate = try withErrorContext("cannot use \(certificateFile)") { try Certificate(pem: chain) }
        let privateKey = try withErrorContext("cannot use \(keyFile)") { try PrivateKey(pem: key) }
        _ = try withErrorContext("cannot use \(keyFile) with \(certificateFile)") {
            try Identity(certificate: certificate, key: privateKey)
        }

        let log = Log(options: options)
        if certificate.expires(before: options.clock().date) { log.warning("\(certificateFile) has expired") }
        if let host = options.publicURL?.host, !certificate.covers(ServerName(host)) {
            log.warning("\(certificateFile) is not a certificate for \(host)")
        }
        return (chain, key)
    }

    /// Runs `work`, and adds `failure` and `advice` to the message of any `CertificateError`.
    static func withErrorContext<Value>(
        _ failure: String, advice: String? = nil, _ work: () throws -> Value
    ) throws -> Value {
        do { return try work() } catch let error as CertificateError {
            throw UnusableCertificate(description: "\(failure): \(error)" + (advice.map { ". \($0)" } ?? ""))
        }
    }
}
