import CCurl
import Foundation
import SystemSupport

/// A request to a server of the operator's own. It connects to any address.
public struct OutgoingRequest: Sendable {
    public enum Body: Sendable {
        case file(File)
        case bytes([UInt8])
    }

    public var method: String
    public var url: String
    public var headers: [String] = []
    public var body: Body?
    /// The file that receives the body of a 200 response.
    public var destination: File?
    /// The credentials for AWS Signature Version 4. The path and the query must then be in their canonical form.
    public var signer: (service: String, region: String, keyID: String, secret: String)?
    public var timeout = Duration.seconds(30)
    /// How long the server may send nothing before the request fails.
    public var idleTimeout = Duration.seconds(20)
    /// The size limit of a response that is kept in memory.
    public var maxResponseBytes = 4_000_000

    public init(_ method: String, _ url: String) { (self.method, self.url) = (method, url) }
}

public struct IncomingResponse: Sendable {
    public let status: Int
    /// The headers, keyed by lowercase name.
    public let headers: [String: String]
    public let body: [UInt8]
}

extension Curl {
    public func send(_ request: OutgoingRequest) async throws -> IncomingResponse {
        try await run { transfer in
            var headers: [String: String] = [:]
            transfer.onReplyLine = { line in
                let parts = line.split(separator: ":", maxSplits: 1)
                guard parts.count == 2 else { return }
                headers.merge([parts[0].lowercased(): parts[1].trimmingCharacters(in: .whitespaces)]) { "\($0), \($1)" }
            }
            (transfer.maxBodyBytes, transfer.destination) = (request.maxResponseBytes, request.destination)
            try transfer.prepare(request)
            var stream: UnsafeMutablePointer<FILE>?
            defer { _ = stream.map(fclose) }
            switch request.body {
            case .file(let file):
                stream = fopen(file.path, "rbe")
                try transfer.upload(stream, size: file.size())
            case .bytes(let bytes): try transfer.post(bytes)
            case nil: break
            }
            try transfer.perform(request.url, protocols: "http,https", timeout: request.timeout)
            guard transfer.body.count <= transfer.maxBodyBytes else {
                throw CurlError.answerTooLarge
            }
            return IncomingResponse(status: transfer_status(transfer.handle), headers: headers, body: transfer.body)
        }
    }
}

extension Transfer {
    fileprivate func prepare(_ request: OutgoingRequest) throws {
        try set(CURLOPT_CUSTOMREQUEST, request.method)
        try set(CURLOPT_NOBODY, request.method == "HEAD" ? 1 : 0)
        try set(CURLOPT_HTTPHEADER, request.headers)
        try set(CURLOPT_CONNECTTIMEOUT, .seconds(5))
        try set(CURLOPT_LOW_SPEED_LIMIT, 1)
        try set(CURLOPT_LOW_SPEED_TIME, request.idleTimeout)
        guard let (service, region, keyID, secret) = request.signer else { return }
        try set(CURLOPT_AWS_SIGV4, "aws:amz:\(region):\(service)")
        try set(CURLOPT_USERNAME, keyID)
        try set(CURLOPT_PASSWORD, secret)
    }

    fileprivate func upload(_ stream: UnsafeMutablePointer<FILE>?, size: Int) throws {
        guard let stream else { throw SystemError("open a file to send") }
        try set(CURLOPT_UPLOAD, 1)
        try set(CURLOPT_READDATA, pointer: stream)
        try set(CURLOPT_INFILESIZE_LARGE, size)
    }
}
