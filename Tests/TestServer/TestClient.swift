import Curl
import Foundation
import TrigpointAPI
import TrigpointServer

/// A plain HTTP client that adds nothing of its own: no cookies, no cache, no retries and no redirects.
package struct TestClient: Sendable {
    package struct Reply: Sendable {
        package let status: Int
        package let body: Data
        let headers: [String: String]

        package var text: String { String(decoding: body, as: UTF8.self) }
        package var problem: Problem? { try? JSONDecoder().decode(Problem.self, from: body) }

        package subscript(header: String) -> String? { headers[header.lowercased()] }

        /// Decodes the JSON body. If the reply is an error, this throws its `Problem`.
        package func decoded<Value: Decodable>(as type: Value.Type = Value.self) throws -> Value {
            if let problem { throw problem }
            return try JSONDecoder().decode(type, from: body)
        }
    }

    package let server: URL
    package var token: String?
    /// The headers that are sent with every request.
    package var headers: [String: String] = [:]

    /// The application to call directly, or nil if requests go over a socket.
    private let application: Application?

    package init(server: URL, token: String?, application: Application? = nil) {
        (self.server, self.token, self.application) = (server, token, application)
    }

    /// Returns a client of the same server with another token and no default headers.
    package func using(token: String?) -> TestClient {
        TestClient(server: server, token: token, application: application)
    }

    package func send(
        _ method: String, _ path: String, headers: [String: String] = [:], body: Data? = nil
    ) async throws -> Reply {
        guard let url = URL(string: path, relativeTo: server)?.absoluteURL else { throw URLError(.badURL) }
        var fields = self.headers.merging(headers) { $1 }
        if let token { fields["Authorization"] = fields["Authorization"] ?? "Bearer \(token)" }
        if let application { return try await application.reply(to: method, url, headers: fields, body: body) }
        var request = OutgoingRequest(method, url.absoluteString)
        // To libcurl, a colon with no value removes a header and a semicolon sends it empty.
        request.headers = fields.map { $1.isEmpty ? "\($0);" : "\($0): \($1)" } + ["Expect:"]
        request.body = body.map { .bytes(Array($0)) }
        (request.timeout, request.idleTimeout, request.maxResponseBytes) = (.seconds(300), .seconds(120), .max)
        let response = try await Self.curl.send(request)
        return Reply(status: response.status, body: Data(response.body), headers: response.headers)
    }

    package func get(_ path: String) async throws -> Reply { try await send("GET", path) }

    package func send<Output>(_ endpoint: Endpoint<NoBody, Output>, _ arguments: Argument...) async throws -> Reply {
        try await send(endpoint.method.rawValue, endpoint.path.filled(with: arguments))
    }

    package func send<Input: Encodable, Output>(
        _ endpoint: Endpoint<Input, Output>, _ input: Input, _ arguments: Argument...
    ) async throws -> Reply {
        try await send(
            endpoint.method.rawValue, endpoint.path.filled(with: arguments),
            headers: ["Content-Type": "application/json"], body: JSONEncoder().encode(input))
    }

    /// Posts a multipart report. Each photo is named `photo-N.jpg`, whatever it holds.
    package func postReport(_ draft: ReportDraft? = nil, photos: [Data], to slug: String) async throws -> Reply {
        var parts = photos.enumerated().map { ("name=\"photo\"; filename=\"photo-\($0 + 1).jpg\"", $1) }
        if let draft { parts.append(("name=\"report\"", try JSONEncoder().encode(draft))) }
        return try await postParts(parts, to: slug)
    }

    package func postParts(_ parts: [(disposition: String, content: Data)], to slug: String) async throws -> Reply {
        let boundary = UUID().uuidString
        var body = Data()
        for (disposition, content) in parts {
            body += Data("--\(boundary)\r\nContent-Disposition: form-data; \(disposition)\r\n\r\n".utf8)
            body += content + Data("\r\n".utf8)
        }
        return try await send(
            "POST", API.postReport.path.filled(with: Argument(.project, slug)),
            headers: ["Content-Type": "multipart/form-data; boundary=\(boundary)"],
            body: body + Data("--\(boundary)--\r\n".utf8))
    }

    @discardableResult
    package func createProject(_ slug: String, preset: String = "inspection") async throws -> Project {
        try await send(API.createProject, ProjectDraft(slug: slug, preset: preset)).decoded()
    }

    /// The HTTP client. On Linux, `URLSession` would keep a core busy while it waits for a reply.
    private static let curl = Curl(label: "test-client", width: 128)
}
