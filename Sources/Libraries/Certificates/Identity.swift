import CCrypto

/// A certificate together with its private key.
public struct Identity {
    public let certificate: Certificate
    public let key: PrivateKey

    public init(certificate: Certificate, key: PrivateKey) throws(CertificateError) {
        guard X509_check_private_key(certificate.pointer, key.pointer) == 1 else {
            throw CertificateError("the key does not belong to the first certificate")
        }
        (self.certificate, self.key) = (certificate, key)
    }

    /// Reads what `pem()` wrote.
    public init(pem: String) throws(CertificateError) {
        try self.init(certificate: Certificate(pem: pem), key: PrivateKey(pem: pem))
    }

    /// The certificate and the key in one PEM text, so that a file can never hold only one of them.
    public func pem() throws(CertificateError) -> String { try certificate.pem() + key.pem() }
}
