import Foundation

#if canImport(FoundationNetworking)
    import FoundationNetworking
#endif

extension Client {
    /// Calls any endpoint of the API. Arguments fill the placeholders in its path, and the rest go into the query.
    ///
    ///     try await client.call(API.editProject, Argument(.project, "demo"), body: ProjectEdit(name: "Demo"))
    @discardableResult
    public func call<Input: Encodable, Output: Decodable>(
        _ endpoint: Endpoint<Input, Output>, _ arguments: Argument..., body: Input
    ) async throws -> Output {
        try await send(request(endpoint, arguments, json: body)).expecting(endpoint.statuses).decoded()
    }

    public func call<Input: Encodable>(
        _ endpoint: Endpoint<Input, NoBody>, _ arguments: Argument..., body: Input
    ) async throws {
        try await send(request(endpoint, arguments, json: body)).expecting(endpoint.statuses)
    }

    @discardableResult
    public func call<Output: Decodable>(
        _ endpoint: Endpoint<NoBody, Output>, _ arguments: Argument...
    ) async throws -> Output {
        try await fetch(endpoint, arguments)
    }

    public func call(_ endpoint: Endpoint<NoBody, NoBody>, _ arguments: Argument...) async throws {
        try await send(request(endpoint, arguments)).expecting(endpoint.statuses)
    }

    func fetch<Output: Decodable>(_ endpoint: Endpoint<NoBody, Output>, _ arguments: [Argument]) async throws -> Output
    {
        try await send(request(endpoint, arguments)).expecting(endpoint.statuses).decoded()
    }

    func request<Input, Output>(_ endpoint: Endpoint<Input, Output>, _ arguments: [Argument]) throws -> URLRequest {
        try request(endpoint.method, endpoint.path.filled(with: arguments))
    }

    /// Builds a request with the client's token.
    ///
    /// - Parameter link: A path on the server, or a whole URL that starts with the server's address.
    func request(_ method: HTTPMethod, _ link: String) throws -> URLRequest {
        let address = link.hasPrefix("/") && !link.hasPrefix("//") ? server.absoluteString + link : link
        guard address.hasPrefix(server.absoluteString + "/"), let url = URL(string: address) else {
            throw ClientError.invalidAddress(link)
        }
        var request = URLRequest(url: url)
        request.httpMethod = method.rawValue
        request.setValue(token.map { "Bearer \($0)" }, forHTTPHeaderField: "Authorization")
        request.setValue(permit?.headerValue, forHTTPHeaderField: HandInPermit.header)
        return request
    }

    func send(_ request: URLRequest, onSent: (@Sendable (Int) -> Void)? = nil) async throws -> Reply {
        try await waitingOutOverload { try await Transport.shared.send(request, to: server, onSent: onSent) }
    }

    /// Sends a request, and repeats it while the server is overloaded. That is safe, because such a server has done
    /// none of the work. An outbox does its own waiting.
    func waitingOutOverload(_ send: () async throws -> Reply) async throws -> Reply {
        var remainingWait = Duration.seconds(60)
        while true {
            let reply = try await send()
            guard let delay = reply.retryAfter else { return reply }
            onRetryAfter?(delay)
            remainingWait -= max(delay, .seconds(1))
            guard onRetryAfter == nil, reply.problem?.code == .overloaded, remainingWait >= .zero else { return reply }
            try await Task.sleep(for: delay)
        }
    }

    private func request<Input: Encodable, Output>(
        _ endpoint: Endpoint<Input, Output>, _ arguments: [Argument], json body: Input
    ) throws -> URLRequest {
        var request = try request(endpoint, arguments)
        request.httpBody = try JSONEncoder().encode(body)
        request.setValue("application/json", forHTTPHeaderField: "Content-Type")
        return request
    }
}
