import Cryptography
import Curl
import Formats
import Foundation
import SystemSupport

/// A client for a bucket of any S3-compatible service. It uses path-style addresses.
public struct Bucket: Sendable, CustomStringConvertible {
    public struct Failure: Error, CustomStringConvertible {
        public let description: String
        /// Whether the failure is transient: the service is down or busy.
        public let isTransient: Bool
        /// Whether the service itself answered with the error.
        fileprivate var isResponse = false
    }

    private static let requestTimeout = Duration.seconds(30)
    private static let transferTimeout = Duration.seconds(3600)
    private static let retryDelays: [Duration] = [.milliseconds(100), .milliseconds(500), .seconds(2)]

    private let address: BucketAddress
    private let curl = Curl(label: "s3", width: 16, keepsConnections: true)

    public init(_ address: BucketAddress) { self.address = address }

    public var description: String { address.description }

    /// Uploads a file. Its hash is signed, so the service refuses it if it was damaged on the way.
    public func put(_ file: File, as key: String) async throws {
        var request = request("PUT", key, content: try await onDiskThread { try SHA256Digest(of: file) })
        (request.body, request.timeout) = (.file(file), Self.transferTimeout)
        _ = try await send(request)
    }

    /// Downloads an object into a file. Returns false if there is no such object.
    public func get(_ key: String, into file: File) async throws -> Bool {
        var request = request("GET", key)
        (request.destination, request.timeout) = (file, Self.transferTimeout)
        return try await send(request) != nil
    }

    /// An object's size in bytes, or nil if there is no such object.
    public func size(of key: String) async throws -> Int? {
        try await send(request("HEAD", key))?.headers["content-length"].flatMap { Int($0) }
    }

    public func remove(_ key: String) async throws { _ = try await send(request("DELETE", key)) }

    public func keys(startingWith start: String) async throws -> [String] {
        var (keys, token) = ([String](), String?.none)
        repeat {
            let query = [("continuation-token", token), ("list-type", "2"), ("prefix", address.prefix + start)]
            let body = try await send(request("GET", nil, query: query))?.body
            let texts = try? xmlTexts(in: body ?? [])
            guard let texts, texts["ListBucketResult"] != nil else { throw failure("sent no list", isTransient: true) }
            keys += texts["Key", default: []].map { String($0.dropFirst(address.prefix.count)) }
            token = texts["IsTruncated"] == ["true"] ? texts["NextContinuationToken"]?.first : nil
        } while token != nil
        return keys
    }

    /// Builds a request that libcurl will sign.
    ///
    /// - Parameter query: The parameters, sorted by name, because the libcurl of Debian 12 signs them as given.
    private func request(
        _ method: String, _ key: String?, query: [(String, String?)] = [], content: SHA256Digest = SHA256Digest(of: "")
    ) -> OutgoingRequest {
        let unreserved = CharacterSet(
            charactersIn: "-._~0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz")
        let pairs = query.compactMap { name, value in
            value?.addingPercentEncoding(withAllowedCharacters: unreserved).map { "\(name)=\($0)" }
        }
        let path = key.map { "/" + address.prefix + $0 } ?? ""
        var request = OutgoingRequest(
            method,
            "\(address.endpoint)/\(address.name)\(path)\(pairs.isEmpty ? "" : "?")\(pairs.joined(separator: "&"))")
        request.headers = ["x-amz-content-sha256: \(content)"]
        if let token = address.sessionToken { request.headers.append("x-amz-security-token: \(token)") }
        request.signer = ("s3", address.region, address.keyID, address.secret)
        request.timeout = Self.requestTimeout
        return request
    }

    /// Sends a request, and returns nil if there is no such object.
    ///
    /// A transient failure is retried, unless bytes have arrived. A service that answers with an error gets longer to
    /// recover than one that cannot be reached, because S3 services do that now and then in normal operation.
    private func send(_ request: OutgoingRequest) async throws -> IncomingResponse? {
        for (retries, delay) in Self.retryDelays.enumerated() {
            do {
                return try await sendOnce(request)
            } catch let failure as Failure where failure.isTransient && (try? request.destination?.size()) ?? 0 == 0 {
                guard failure.isResponse || retries == 0 else { throw failure }
                try await Task.sleep(for: delay)
            }
        }
        return try await sendOnce(request)
    }

    private func sendOnce(_ request: OutgoingRequest) async throws -> IncomingResponse? {
        let response: IncomingResponse
        do {
            response = try await curl.send(request)
        } catch let error as CurlError {
            throw failure("cannot be reached: \(error)", isTransient: true)
        }
        if (200..<300).contains(response.status) { return response }
        let code = (try? xmlTexts(in: response.body))?["Code"]?.first
        // Do not mistake a missing bucket for a missing object. A reply to HEAD has no body to tell them apart.
        if response.status == 404, code == "NoSuchKey" || request.method == "HEAD" { return nil }
        var refusal = failure(
            "answered \(request.method) with \(response.status)\(code.map { " \($0.prefix(60))" } ?? "")",
            isTransient: response.status >= 500 || response.status == 429)
        refusal.isResponse = true
        throw refusal
    }

    private func failure(_ complaint: String, isTransient: Bool) -> Failure {
        Failure(description: "\(address) at \(address.endpoint) \(complaint)", isTransient: isTransient)
    }
}
