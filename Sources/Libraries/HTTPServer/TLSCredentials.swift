/// The certificate chain and private key for HTTPS, both in PEM form.
public struct TLSCredentials: Sendable {
    /// The server's certificate, followed by the certificates that lead to its authority.
    let chain: String
    let key: String

    public init(chain: String, key: String) { (self.chain, self.key) = (chain, key) }
}
