import HTTPServer
import TrigpointAPI

/// A request that has found its route, and whose sender is known.
struct Call: Sendable {
    let request: Request
    let caller: Caller
    let pathParameters: [String: String]
    let limits: Limits
    let layout: Layout
    let knownBrowsers: KnownBrowsers

    /// A parameter of the path. A malformed one names nothing, so it is not found.
    func path<Value>(_ parameter: Parameter<Value>) throws(Problem) -> Value {
        guard let value = pathParameters[parameter.name].flatMap(Value.init) else {
            throw .notFound("The \(parameter.name) in this address must be \(Value.expectation).")
        }
        return value
    }

    /// A parameter of the query. An empty one counts as absent, which is how forms leave one out.
    func query<Value>(_ parameter: Parameter<Value>) throws(Problem) -> Value? {
        try request.query.value(of: parameter)
    }

    var slug: String { get throws(Problem) { try path(.project) } }

    var page: PageRequest { get throws(Problem) { try PageRequest(limit: query(.limit), cursor: query(.cursor)) } }

    /// With another limit where the request gives none.
    func page(of limit: Int) throws(Problem) -> PageRequest {
        try PageRequest(limit: query(.limit) ?? limit, cursor: query(.cursor))
    }

    var position: Coordinate? {
        get throws(Problem) { try Coordinate(givenLatitude: query(.latitude), longitude: query(.longitude)) }
    }

    func json<Value: Decodable>(upTo limit: Int? = nil) async throws -> Value {
        try Value(json: await request.body.collect(upTo: limit ?? limits.maxJSONBytes), limits: limits)
    }
}

extension [String: String] {
    func value<Parsed>(of parameter: Parameter<Parsed>) throws(Problem) -> Parsed? {
        guard let text = self[parameter.name], !text.isEmpty else { return nil }
        guard let value = Parsed(text) else { throw .invalid(parameter.name, "must be \(Parsed.expectation)") }
        return value
    }
}
