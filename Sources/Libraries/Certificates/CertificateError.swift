import CCrypto

public struct CertificateError: Error, CustomStringConvertible {
    public let description: String

    init(_ description: String) {
        self.description = description
        // libcrypto keeps a queue of errors for each thread, which its next user there must find empty.
        ERR_clear_error()
    }
}

/// Throws unless a call of libcrypto returned a positive status.
func check(_ status: Int32, _ action: String) throws(CertificateError) {
    guard status > 0 else { throw CertificateError("libcrypto could not \(action)") }
}

func requireObject<Object>(_ object: Object?, _ action: String) throws(CertificateError) -> Object {
    guard let object else { throw CertificateError("libcrypto could not \(action)") }
    return object
}
