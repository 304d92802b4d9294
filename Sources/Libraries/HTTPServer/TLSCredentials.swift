/// What a server needs to speak HTTPS, both in PEM form.
public struct TLSCredentials: Sendable {
    /// The server's certificate, and then those that lead to its authority.
    let chain: String
    let key: String

    public init(chain: String, key: String) { (self.chain, self.key) = (chain, key) }
}
