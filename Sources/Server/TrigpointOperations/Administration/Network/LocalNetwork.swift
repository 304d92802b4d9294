import Cryptography
import TrigpointCommon

/// What people need to know to reach, and to trust, a server that is its own certificate authority.
package struct LocalNetwork: Sendable {
    package let host: String
    /// An IP address for networks on which phones cannot resolve `host`. Nil when the operator chose the host.
    package let fallbackAddress: String?
    /// The authority's certificate, in DER form.
    package let authority: [UInt8]

    init(names: LocalNames, authority: [UInt8]) {
        host = names.preferred
        let mayNotResolve = !names.isChosenByOperator && IPAddress(host) == nil
        fallbackAddress = mayNotResolve ? names.addresses.first { $0.bytes.count == 4 }?.description : nil
        self.authority = authority
    }

    /// The SHA-256 of the authority's certificate, in pairs of digits as phones show it.
    package var fingerprint: String {
        SHA256Digest(of: authority).description.uppercased().matches(of: /../).map(\.output).joined(separator: " ")
    }

    package func origin(port: UInt16) -> String { originOf(scheme: "https", host: host, port: Int(port)) }
}
