import CCrypto
import Foundation

/// A time-stamping authority's signed word that a SHA-256 hash existed at some time (RFC 3161).
public struct TimestampToken: Sendable {
    public let time: Date
    /// The subject of the certificate that signed it.
    public let signer: String
    private let response: [UInt8]

    /// Returns the DER of a request, which asks for the authority's certificate too.
    ///
    /// It has no nonce: a replayed answer would be an earlier time for the same hash, which proves no less.
    public static func request(forSHA256 hash: [UInt8]) throws(CertificateError) -> [UInt8] {
        let (request, imprint, algorithm) = (TS_REQ_new(), TS_MSG_IMPRINT_new(), X509_ALGOR_new())
        defer {
            TS_REQ_free(request)
            TS_MSG_IMPRINT_free(imprint)
            X509_ALGOR_free(algorithm)
        }
        let action = "make a timestamp request"
        var hash = hash
        try check(X509_ALGOR_set0(algorithm, OBJ_nid2obj(NID_sha256), V_ASN1_NULL, nil), action)
        try check(TS_MSG_IMPRINT_set_algo(imprint, algorithm), action)
        try check(TS_MSG_IMPRINT_set_msg(imprint, &hash, Int32(hash.count)), action)
        try check(TS_REQ_set_version(request, 1), action)
        try check(TS_REQ_set_msg_imprint(request, imprint), action)
        try check(TS_REQ_set_cert_req(request, 1), action)
        return try MemoryStream.writing { i2d_TS_REQ_bio($0, request) }
    }

    /// Reads an authority's response. Throws unless it is about this hash, and signed by the certificate that it holds.
    public init(response der: [UInt8], forSHA256 hash: [UInt8]) throws(CertificateError) {
        let response = try Self.parsed(der)
        defer { TS_RESP_free(response) }
        guard let info = TS_RESP_get_tst_info(response), let token = TS_RESP_get_token(response) else {
            throw CertificateError("the authority refused the request")
        }
        let imprint = TS_TST_INFO_get_msg_imprint(info)
        let stamped = TS_MSG_IMPRINT_get_msg(imprint)
        guard OBJ_obj2nid(TS_MSG_IMPRINT_get_algo(imprint).pointee.algorithm) == NID_sha256,
            UnsafeBufferPointer(start: ASN1_STRING_get0_data(stamped), count: Int(ASN1_STRING_length(stamped)))
                .elementsEqual(hash)
        else { throw CertificateError("it is a timestamp of something else") }
        guard PKCS7_verify(token, nil, nil, nil, nil, PKCS7_NOVERIFY) == 1, let certificate = first_signer(token) else {
            throw CertificateError("its signature does not hold")
        }
        var parts = tm()
        try check(ASN1_TIME_to_tm(TS_TST_INFO_get_time(info), &parts), "read a timestamp's time")
        let name = try MemoryStream.writing { print_subject($0, certificate) }
        (time, signer) = (Date(timeIntervalSince1970: Double(timegm(&parts))), String(decoding: name, as: UTF8.self))
        self.response = der
    }

    /// Whether its signer was a time-stamping authority under a trusted root, at the time that it states.
    ///
    /// - Parameter path: A PEM file of roots, or nil for the system's.
    public func isTrusted(byRootsAt path: String?) throws(CertificateError) -> Bool {
        let (response, roots) = (try Self.parsed(response), X509_STORE_new())
        defer {
            TS_RESP_free(response)
            X509_STORE_free(roots)
            ERR_clear_error()
        }
        guard path.map({ X509_STORE_load_file(roots, $0) }) ?? X509_STORE_set_default_paths(roots) == 1 else {
            throw CertificateError("\(path ?? "the system's store") holds no certificate in PEM form")
        }
        X509_VERIFY_PARAM_set_time(X509_STORE_get0_param(roots), time_t(time.timeIntervalSince1970))
        return TS_RESP_verify_signature(TS_RESP_get_token(response), nil, roots, nil) == 1
    }

    private static func parsed(_ der: [UInt8]) throws(CertificateError) -> OpaquePointer {
        let response = der.withUnsafeBufferPointer { bytes in
            var start = bytes.baseAddress
            return bytes.isEmpty ? nil : d2i_TS_RESP(nil, &start, bytes.count)
        }
        guard let response else { throw CertificateError("it is no RFC 3161 response") }
        return response
    }
}
