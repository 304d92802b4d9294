import HTTPBody
import HTTPServer
import TrigpointAPI
import TrigpointCommon
import TrigpointServices

/// A request that has been routed, with its caller identified.
package protocol RequestContext: Sendable {
    var request: Request { get }
    var caller: Caller { get }
    var pathParameters: [String: String] { get }
    var limits: Limits { get }
    var knownBrowsers: KnownBrowsers { get }
}

/// What a route's handler is given. Pages get a `PageContext`, which also has their layout.
package struct APIContext: RequestContext {
    package let request: Request
    package let caller: Caller
    package let pathParameters: [String: String]
    package let limits: Limits
    package let knownBrowsers: KnownBrowsers

    package init(
        request: Request, caller: Caller, pathParameters: [String: String], limits: Limits, knownBrowsers: KnownBrowsers
    ) {
        self.request = request
        self.caller = caller
        self.pathParameters = pathParameters
        self.limits = limits
        self.knownBrowsers = knownBrowsers
    }
}

extension RequestContext {
    /// Returns a path parameter. A malformed value cannot identify anything, so it gives 404.
    package func path<Value>(_ parameter: Parameter<Value>) throws(Problem) -> Value {
        guard let value = pathParameters[parameter.name].flatMap(Value.init) else {
            throw .notFound("The \(parameter.name) in this address must be \(Value.expectation).")
        }
        return value
    }

    /// Returns a query parameter. An empty value counts as absent, because HTML forms send unfilled inputs that way.
    package func query<Value>(_ parameter: Parameter<Value>) throws(Problem) -> Value? {
        try request.query.value(of: parameter)
    }

    package var slug: String { get throws(Problem) { try path(.project) } }

    package var page: PageRequest {
        get throws(Problem) { try PageRequest(limit: query(.limit), cursor: query(.cursor)) }
    }

    /// Returns the requested page, with `limit` as the default page size.
    package func page(of limit: Int) throws(Problem) -> PageRequest {
        try PageRequest(limit: query(.limit) ?? limit, cursor: query(.cursor))
    }

    var position: Coordinate? {
        get throws(Problem) { try Coordinate(givenLatitude: query(.latitude), longitude: query(.longitude)) }
    }

    package func json<Value: Decodable>(upTo limit: Int? = nil) async throws -> Value {
        try Value(json: await request.body.collect(upTo: limit ?? limits.maxJSONBytes), limits: limits)
    }
}
