import HTTPBody
import TrigpointAPI
import TrigpointServices
import TrigpointStore

/// Open311 GeoReport v2, for public projects.
package struct Open311: Sendable {
    package static let root: PathTemplate = "/open311/\(.project)/v2"

    let store: Store
    let services: Services

    package var writer: Open311Writer { Open311Writer(store: store, services: services) }

    /// Runs `body` in one read transaction, with the permissions of an unauthenticated caller.
    package func read<Value: Sendable>(
        _ slug: String, origin: String, _ body: @escaping @Sendable (Open311Reader) throws -> Value
    ) async throws -> Value {
        try await store.read { try body(Open311Reader(of: slug, origin: origin, reports: services.reports, $0)) }
    }

    /// Reads a POST. Its API key may come after its files, so files that arrive before the key are rate limited.
    package func receive(_ body: RequestBody, query: [String: String], for slug: String, from visitor: Caller)
        async throws
        -> Open311Post
    {
        try await Open311Post(reading: body, query: query, with: services.submissions.intake) { post in
            if let key = post["api_key"] {
                _ = try await writer.caller(with: key, to: slug, from: visitor)
            } else {
                let limit = RateLimit(1000, per: .hours(1), for: "files before a key", visitor.address)
                try await store.write { try limit.spend(in: $0, at: $1) }
            }
        }
    }
}
