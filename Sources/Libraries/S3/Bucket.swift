import Cryptography
import Curl
import Formats
import Foundation
import Synchronization
import SystemSupport

/// A client for a bucket of any S3-compatible service. It uses path-style addresses.
public final class Bucket: Sendable, CustomStringConvertible {
    public struct Failure: Error, CustomStringConvertible {
        public let description: String
        /// Whether the failure is transient: the service is down or busy.
        public let isTransient: Bool
        /// The status, if the service itself answered with the error.
        fileprivate var status: Int?
    }

    /// How long a request waits for a service that is busy or down.
    public enum Patience: Sendable {
        /// A few seconds, for a server whose clients wait.
        case brief
        /// About ten minutes, for a command whose work would be cut short.
        case long

        /// The waits between attempts. They grow, and vary so that concurrent requests spread out, as Amazon asks.
        fileprivate var delays: [Duration] {
            let seconds: [Double] = self == .brief ? [0.1, 0.5, 2] : (0..<36).map { min(0.1 * Double(1 << $0), 20) }
            return seconds.map { .seconds($0 * Double.random(in: 0.75...1.25)) }
        }
    }

    private static let requestTimeout = Duration.seconds(30)
    private static let transferTimeout = Duration.seconds(3600)

    private let address: BucketAddress
    private let patience: Patience
    private let hasWorked = Atomic(false)
    private let curl = Curl(label: "s3", width: 16, keepsConnections: true)

    public init(_ address: BucketAddress, patience: Patience = .brief) {
        (self.address, self.patience) = (address, patience)
    }

    public var description: String { address.description }

    /// Throws unless the key may list and read. Amazon answers 403 for a missing object to those who may not list, so
    /// without that permission nothing could be found to be missing.
    public func requireReadAccess() async throws {
        let absent = UUID().uuidString
        _ = try await keys(startingWith: absent)
        _ = try await send(request("GET", absent))
    }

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

    /// Reads a few megabytes of an object into memory. Returns nil if there is no such object.
    public func get(_ bytes: Range<Int>, of key: String) async throws -> [UInt8]? {
        var request = request("GET", key)
        request.headers.append("Range: bytes=\(bytes.lowerBound)-\(bytes.upperBound - 1)")
        request.maxResponseBytes = max(request.maxResponseBytes, bytes.count)
        guard let body = try await send(request)?.body else { return nil }
        guard body.count == bytes.count else {
            throw failure("sent other bytes than were asked for", isTransient: true)
        }
        return body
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

    /// Builds a request, which is signed when it is sent.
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
        request.timeout = Self.requestTimeout
        return request
    }

    /// Sends a request, and returns nil if there is no such object.
    ///
    /// A transient failure is retried, unless bytes have arrived.
    private func send(_ request: OutgoingRequest) async throws -> IncomingResponse? {
        for (retries, delay) in patience.delays.enumerated() {
            do {
                return try await sendOnce(request)
            } catch let failure as Failure where failure.isTransient && (try? request.destination?.size()) ?? 0 == 0 {
                guard retries < maxRetries(after: failure) else { throw failure }
                try await Task.sleep(for: delay)
            }
        }
        return try await sendOnce(request)
    }

    /// A service that answers with an error gets longer to recover than one that cannot be reached, because S3 services
    /// do that now and then in normal operation. Until a request has worked, the fault is likely in the settings.
    private func maxRetries(after failure: Failure) -> Int {
        let isBusy = failure.status == 503 || failure.status == 429
        if patience == .long, isBusy || hasWorked.load(ordering: .relaxed) { return .max }
        return failure.status == nil ? 1 : 3
    }

    private func sendOnce(_ unsigned: OutgoingRequest) async throws -> IncomingResponse? {
        let credentials = try await address.credentials.current()
        var request = unsigned
        if let token = credentials.sessionToken { request.headers.append("x-amz-security-token: \(token)") }
        request.signer = ("s3", address.region, credentials.keyID, credentials.secret)
        let response: IncomingResponse
        do {
            response = try await curl.send(request)
        } catch let error as CurlError {
            throw failure("cannot be reached: \(error)", isTransient: true)
        }
        let status = response.status
        if (200..<300).contains(status) {
            hasWorked.store(true, ordering: .relaxed)
            return response
        }
        let code = (try? xmlTexts(in: response.body))?["Code"]?.first
        // Do not mistake a missing bucket for a missing object. A reply to HEAD has no body to tell them apart.
        if status == 404, code == "NoSuchKey" || request.method == "HEAD" { return nil }

        let hasExpired = status == 400 && (code == "ExpiredToken" || request.method == "HEAD")
        let isRenewed = try await address.credentials.current() != credentials
        let isDenied = status == 403 && code ?? "AccessDenied" == "AccessDenied"
        let advice = isDenied ? ". The key needs \(permission(for: request))" : ""
        let isBusy = status >= 500 || status == 429 || code == "RequestTimeout"
        var refusal = failure(
            "answered \(request.method) with \(status)\(code.map { " \($0.prefix(60))" } ?? "")\(advice)",
            isTransient: isBusy || isRenewed || hasExpired && address.credentials.isRenewable)
        refusal.status = status
        throw refusal
    }

    private func permission(for request: OutgoingRequest) -> String {
        switch request.method {
        case "PUT": "s3:PutObject"
        case "DELETE": "s3:DeleteObject"
        case _ where request.url.contains("?"): "s3:ListBucket"
        default: "s3:GetObject, and s3:ListBucket to learn that a file is missing"
        }
    }

    private func failure(_ complaint: String, isTransient: Bool) -> Failure {
        Failure(description: "\(address) at \(address.endpoint) \(complaint)", isTransient: isTransient)
    }
}
