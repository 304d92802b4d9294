/// A host name or IP address that a client expects to find in the server's certificate.
public enum ServerName: Hashable, Sendable {
    case host(String)
    /// An IP address or, in a name constraint, `ADDRESS/NETMASK`.
    case address(String)

    /// The name in libcrypto's configuration syntax, such as `DNS:example.org`.
    func configuration() throws(CertificateError) -> String {
        let (kind, text, punctuation) =
            switch self {
            case .host(let host): ("DNS", host, ".-")
            case .address(let address): ("IP", address, ".:/")
            }
        // An empty constraint would permit every name, and a comma would start another.
        guard !text.isEmpty, text.allSatisfy({ $0.isASCII && ($0.isLetter || $0.isNumber) || punctuation.contains($0) })
        else { throw CertificateError("“\(text)” is not a name that a certificate can hold") }
        return "\(kind):\(text)"
    }
}
