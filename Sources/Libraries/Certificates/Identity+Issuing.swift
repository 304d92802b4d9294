import CCrypto
import Foundation

extension Identity {
    private static let day: TimeInterval = 86_400

    /// Creates a certificate authority that can sign only for TLS servers with the `permitted` names or those below
    /// them.
    public static func authority(named name: String, permitting permitted: [ServerName], at now: Date) throws -> Self {
        let subtrees = try permitted.map { "permitted;\(try $0.configuration())" }
        return try make(
            named: name, days: 3650, at: now, issuer: nil,
            extensions: [
                "basicConstraints": "critical,CA:TRUE,pathlen:0",
                "keyUsage": "critical,keyCertSign,cRLSign",
                "extendedKeyUsage": "serverAuth",
                "nameConstraints": "critical,\(subtrees.joined(separator: ","))",
                "subjectKeyIdentifier": "hash",
            ])
    }

    /// Issues a server's identity, signed by this authority. Its usage, names and lifetime are as Apple's systems
    /// demand.
    public func issue(named name: String, for names: [ServerName], at now: Date) throws -> Identity {
        try Self.make(
            named: name, days: 396, at: now, issuer: self,
            extensions: [
                "basicConstraints": "critical,CA:FALSE",
                "keyUsage": "critical,digitalSignature",
                "extendedKeyUsage": "serverAuth",
                "subjectAltName": names.map { try $0.configuration() }.joined(separator: ","),
                "subjectKeyIdentifier": "hash",
                "authorityKeyIdentifier": "keyid",
            ])
    }

    private static func make(
        named name: String, days: Int, at now: Date, issuer: Identity?, extensions: KeyValuePairs<String, String>
    ) throws(CertificateError) -> Identity {
        let (certificate, key) = (try Certificate(), try PrivateKey())
        let (subject, signer) = (certificate.pointer, (issuer?.certificate ?? certificate).pointer)
        try check(X509_set_version(subject, Int(X509_VERSION_3)), "set a version")
        try check(X509_set_pubkey(subject, key.pointer), "set a public key")
        let serialNumber = UInt64.random(in: 1 << 63 ... .max)
        try check(ASN1_INTEGER_set_uint64(X509_get_serialNumber(subject), serialNumber), "set a serial number")
        try check(
            X509_NAME_add_entry_by_txt(X509_get_subject_name(subject), "CN", MBSTRING_UTF8, name, -1, -1, 0),
            "set a subject")
        try check(X509_set_issuer_name(subject, X509_get_subject_name(signer)), "set an issuer")

        // A day early, for clients whose clocks are behind.
        let start = time_t((now - day).timeIntervalSince1970)
        _ = try requireObject(ASN1_TIME_set(X509_getm_notBefore(subject), start), "set a date")
        _ = try requireObject(ASN1_TIME_adj(X509_getm_notAfter(subject), start, Int32(days), 0), "set a date")

        var context = X509V3_CTX()
        X509V3_set_ctx(&context, signer, subject, nil, nil, 0)
        for (name, value) in extensions {
            let field = try requireObject(X509V3_EXT_nconf(nil, &context, name, value), "encode \(name)")
            defer { X509_EXTENSION_free(field) }
            try check(X509_add_ext(subject, field, -1), "add \(name)")
        }
        try check(X509_sign(subject, (issuer?.key ?? key).pointer, EVP_sha256()), "sign a certificate")
        return try Identity(certificate: certificate, key: key)
    }
}
