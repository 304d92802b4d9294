import HTTPServer
import TrigpointAPI

struct Route: Sendable {
    typealias Handler = @Sendable (Call) async throws -> Response

    let method: HTTPMethod
    let path: PathTemplate
    /// Nil for a page, and for another system's protocol.
    let operation: (any DescribedOperation)?
    var dialect: Dialect?
    let handle: Handler
}

/// How the routes of another system's protocol differ from Trigpoint's own.
struct Dialect: Sendable {
    /// Where its clients put a token. They never get to use the cookie, so no other site can make a browser act.
    var token: @Sendable (Request) -> String? = { _ in nil }
    let refusal: @Sendable (Problem, Request) -> Response
}

/// Every route of the server. Those of the API are added by their `Endpoint`, which types and documents them.
struct Routes: Sendable {
    private(set) var router = Router<Route>()

    var all: [Route] { router.targets }

    mutating func add<Output: Encodable & Sendable>(
        _ endpoint: Endpoint<NoBody, Output>, _ handle: @escaping @Sendable (Call) async throws -> Output
    ) {
        addRaw(endpoint) { try .json(await handle($0), status: endpoint.usualStatus) }
    }

    mutating func add<Input: Decodable & Sendable, Output: Encodable & Sendable>(
        _ endpoint: Endpoint<Input, Output>, _ handle: @escaping @Sendable (Call, Input) async throws -> Output
    ) {
        addRaw(endpoint) { try .json(await handle($0, $0.json()), status: endpoint.usualStatus) }
    }

    mutating func add(_ endpoint: Endpoint<NoBody, NoBody>, _ handle: @escaping @Sendable (Call) async throws -> Void) {
        addRaw(endpoint) { call in
            try await handle(call)
            return Response(status: endpoint.usualStatus)
        }
    }

    mutating func add<Input: Decodable & Sendable>(
        _ endpoint: Endpoint<Input, NoBody>, _ handle: @escaping @Sendable (Call, Input) async throws -> Void
    ) {
        addRaw(endpoint) { call in
            try await handle(call, call.json())
            return Response(status: endpoint.usualStatus)
        }
    }

    /// Answers 201, or 200 for a repeat.
    mutating func addCreating<Input: Decodable & Sendable, Output: Encodable & Sendable>(
        _ endpoint: Endpoint<Input, Output>, _ handle: @escaping @Sendable (Call) async throws -> Creation<Output>
    ) {
        addRaw(endpoint) { call in
            let creation = try await handle(call)
            return try .json(creation.value, status: creation.isRepeat ? 200 : 201)
        }
    }

    mutating func add<Output: Encodable & Sendable>(
        _ endpoint: Endpoint<FileBytes, Output>, _ handle: @escaping @Sendable (Call, FileSource) async throws -> Output
    ) {
        addRaw(endpoint) { try .json(await handle($0, .body($0.request.body)), status: endpoint.usualStatus) }
    }

    /// For an endpoint whose handler reads the body or builds the response itself.
    mutating func addRaw<Input, Output>(_ endpoint: Endpoint<Input, Output>, _ handle: @escaping Route.Handler) {
        add(Route(method: endpoint.method, path: endpoint.path, operation: endpoint, handle: handle))
    }

    mutating func addPage(_ method: HTTPMethod, _ path: PathTemplate, _ handle: @escaping Route.Handler) {
        add(Route(method: method, path: path, operation: nil, handle: handle))
    }

    mutating func add(
        _ method: HTTPMethod, _ path: PathTemplate, in dialect: Dialect, _ handle: @escaping Route.Handler
    ) {
        add(Route(method: method, path: path, operation: nil, dialect: dialect, handle: handle))
    }

    private mutating func add(_ route: Route) { router.add(route.method.rawValue, route.path.pattern, route) }
}

extension Endpoint {
    fileprivate var usualStatus: Int { statuses.first ?? 200 }
}
