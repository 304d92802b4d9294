import CCrypto
import Foundation

/// An X.509 certificate.
public final class Certificate {
    let pointer: OpaquePointer

    /// Reads the first certificate in the text.
    public init(pem: String) throws(CertificateError) {
        guard let certificate = MemoryStream.reading(pem, { PEM_read_bio_X509($0, nil, nil, nil) }) else {
            throw CertificateError("it holds no certificate in PEM form")
        }
        pointer = certificate
    }

    init() throws(CertificateError) { pointer = try requireObject(X509_new(), "make a certificate") }

    deinit { X509_free(pointer) }

    public func pem() throws(CertificateError) -> String {
        String(decoding: try MemoryStream.writing { PEM_write_bio_X509($0, pointer) }, as: UTF8.self)
    }

    public func der() throws(CertificateError) -> [UInt8] { try MemoryStream.writing { i2d_X509_bio($0, pointer) } }

    public func covers(_ name: ServerName) -> Bool {
        switch name {
        case .host(let host): X509_check_host(pointer, host, 0, 0, nil) == 1
        case .address(let address): X509_check_ip_asc(pointer, address, 0) == 1
        }
    }

    public func expires(before date: Date) -> Bool {
        var time = time_t(date.timeIntervalSince1970)
        return X509_cmp_time(X509_get0_notAfter(pointer), &time) <= 0
    }

    /// Checks the signature, the dates and the authority's name constraints, as a client would.
    public func verify(under authority: Certificate, at date: Date) throws(CertificateError) {
        let trusted = try requireObject(X509_STORE_new(), "make a trust store")
        defer { X509_STORE_free(trusted) }
        let context = try requireObject(X509_STORE_CTX_new(), "verify a certificate")
        defer { X509_STORE_CTX_free(context) }
        try check(X509_STORE_add_cert(trusted, authority.pointer), "fill a trust store")
        try check(X509_STORE_CTX_init(context, trusted, pointer, nil), "verify a certificate")
        X509_STORE_CTX_set_time(context, 0, time_t(date.timeIntervalSince1970))
        guard X509_verify_cert(context) == 1 else {
            let code = X509_STORE_CTX_get_error(context)
            throw CertificateError(String(cString: X509_verify_cert_error_string(Int(code))))
        }
    }
}
