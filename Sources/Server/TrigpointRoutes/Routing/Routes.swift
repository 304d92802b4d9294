import HTTPServer
import TrigpointAPI
import TrigpointCommon
import TrigpointServices

package struct Route: Sendable {
    package typealias Handler = @Sendable (APIContext) async throws -> Response

    package let method: HTTPMethod
    package let path: PathTemplate
    /// The endpoint's OpenAPI description. Nil for a page, and for another system's protocol.
    package let operation: (any DescribedOperation)?
    package var adapter: ProtocolAdapter?
    /// Whether the work grows with the data. Such a request has no deadline, and only a few can be under way.
    package var isExport = false
    /// Whether another site may post to it. Its address must then hold the only permission that it uses.
    package var acceptsOtherSites = false
    package let handle: Handler

    package var isPage: Bool { operation == nil && adapter == nil }
}

/// The authentication and error format of another system's protocol.
package struct ProtocolAdapter: Sendable {
    /// Extracts the token from a request. These routes ignore the session cookie, so CSRF is not possible.
    package var token: @Sendable (Request) -> String? = { _ in nil }
    /// Builds the protocol's error response.
    package let refusal: @Sendable (Problem, Request) -> Response
}

/// All of the server's routes. API routes are added by their `Endpoint`, which supplies their types and documentation.
package struct Routes: Sendable {
    package private(set) var router = Router<Route>()

    var all: [Route] { router.targets }

    mutating func add<Output: Encodable & Sendable>(
        _ endpoint: Endpoint<NoBody, Output>, _ handle: @escaping @Sendable (APIContext) async throws -> Output
    ) {
        addRaw(endpoint) { try .json(await handle($0), status: endpoint.usualStatus) }
    }

    mutating func add<Input: Decodable & Sendable, Output: Encodable & Sendable>(
        _ endpoint: Endpoint<Input, Output>, _ handle: @escaping @Sendable (APIContext, Input) async throws -> Output
    ) {
        addRaw(endpoint) { try .json(await handle($0, $0.json()), status: endpoint.usualStatus) }
    }

    mutating func add(
        _ endpoint: Endpoint<NoBody, NoBody>, _ handle: @escaping @Sendable (APIContext) async throws -> Void
    ) {
        addRaw(endpoint) { context in
            try await handle(context)
            return Response(status: endpoint.usualStatus)
        }
    }

    mutating func add<Input: Decodable & Sendable>(
        _ endpoint: Endpoint<Input, NoBody>, _ handle: @escaping @Sendable (APIContext, Input) async throws -> Void
    ) {
        addRaw(endpoint) { context in
            try await handle(context, context.json())
            return Response(status: endpoint.usualStatus)
        }
    }

    /// Adds a route that responds with 201, or with 200 if the request repeats an earlier one.
    mutating func addCreating<Input: Decodable & Sendable, Output: Encodable & Sendable>(
        _ endpoint: Endpoint<Input, Output>,
        _ handle: @escaping @Sendable (APIContext) async throws -> CreationResult<Output>
    ) {
        addRaw(endpoint) { context in
            let creation = try await handle(context)
            return try .json(creation.value, status: creation.isRepeat ? 200 : 201)
        }
    }

    mutating func add<Output: Encodable & Sendable>(
        _ endpoint: Endpoint<FileBytes, Output>,
        _ handle: @escaping @Sendable (APIContext, FileSource) async throws -> Output
    ) {
        addRaw(endpoint) { try .json(await handle($0, .body($0.request.body)), status: endpoint.usualStatus) }
    }

    /// Adds a route whose handler reads the body or builds the response itself.
    mutating func addRaw<Input, Output>(_ endpoint: Endpoint<Input, Output>, _ handle: @escaping Route.Handler) {
        add(Route(method: endpoint.method, path: endpoint.path, operation: endpoint, handle: handle))
    }

    mutating func addExport<Output>(
        _ endpoint: Endpoint<NoBody, Output>, _ make: @escaping @Sendable (APIContext) async throws -> Download
    ) {
        add(
            Route(method: endpoint.method, path: endpoint.path, operation: endpoint, isExport: true) {
                Response(try await make($0))
            })
    }

    package mutating func addPage(
        _ method: HTTPMethod, _ path: PathTemplate, isExport: Bool = false, acceptsOtherSites: Bool = false,
        _ handle: @escaping Route.Handler
    ) {
        add(
            Route(
                method: method, path: path, operation: nil, isExport: isExport, acceptsOtherSites: acceptsOtherSites,
                handle: handle))
    }

    mutating func add(
        _ method: HTTPMethod, _ path: PathTemplate, in adapter: ProtocolAdapter, _ handle: @escaping Route.Handler
    ) {
        add(Route(method: method, path: path, operation: nil, adapter: adapter, handle: handle))
    }

    private mutating func add(_ route: Route) { router.add(route.method.rawValue, route.path.pattern, route) }
}

extension Endpoint {
    fileprivate var usualStatus: Int { statuses.first ?? 200 }
}
