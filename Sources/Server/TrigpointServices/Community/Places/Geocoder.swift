import Curl
import Database
import Formats
import Foundation
import TrigpointAPI
import TrigpointCommon
import TrigpointStore

/// Looks up street addresses with the operator's Nominatim server. It follows the public server's usage policy: it
/// sends a User-Agent, makes at most one request per second, and caches the results.
package struct Geocoder: Sendable {
    private struct SearchResult: Decodable {
        let lat, lon: String
        let name: String?
        let displayName: String
    }

    private static let cacheLifetime = Duration.days(30)

    let store: Store
    /// The Nominatim server's base URL, without `/search`. Nil if none is configured.
    let url: String?
    let log: Log
    private let curl = Curl(label: "geocoder", width: 2)

    package func addresses(matching text: String, for slug: String, as caller: Caller) async throws -> [PlaceDraft] {
        let access = try await store.read { try $0.projects.find(slug, forPoster: caller) }
        try access.require(feature: .places)
        guard let url else {
            throw Problem.geocoderUnavailable(409, "This server has no geocoder. Choose a place by name.")
        }
        let query = try text.validLine("q", maxLength: 200, required: true).ignoringCaseAndSpacing

        let cached: [PlaceDraft]? = try await store.write { db, now in
            let cached = try db.rows("SELECT results FROM addresses WHERE query = \(query) AND expires_at > \(now)") {
                try $0.json("results", as: [PlaceDraft].self)
            }
            guard cached.isEmpty else { return cached.first }
            try RateLimit(60, per: .hours(1), for: "addresses", access.user?.id.description ?? "").spend(
                in: db, at: now)
            try RateLimit(1, per: .seconds(1), for: "geocoder").spend(in: db, at: now)
            return nil
        }
        if let cached { return cached }

        let found = try await fetch(url, for: query)
        try await store.write { db, now in
            try db.run(
                """
                INSERT INTO addresses (query, results, expires_at) VALUES (\(query), \(json: found), \(now + Self.cacheLifetime))
                ON CONFLICT (query) DO UPDATE SET results = excluded.results, expires_at = excluded.expires_at
                """)
        }
        return found
    }

    private func fetch(_ url: String, for query: String) async throws -> [PlaceDraft] {
        let search: PathTemplate = "/search"
        let address =
            url + search.filled(with: Argument(.placeSearch, query), Argument(.format, "jsonv2"), Argument(.limit, 5))
        let decoder = JSONDecoder()
        decoder.keyDecodingStrategy = .convertFromSnakeCase
        do {
            let body = try await curl.get(
                address, userAgent: "Trigpoint/\(BuildInfo.version)", maxBytes: 200_000, timeout: .seconds(10))
            guard !isJSONNested(body, deeperThan: 16) else { throw Problem.jsonTooDeep(limit: 16) }
            return try decoder.decode([SearchResult].self, from: Data(body)).prefix(5).compactMap { result in
                Coordinate(latitude: Double(result.lat) ?? .nan, longitude: Double(result.lon) ?? .nan).map {
                    let name = result.name?.nonEmpty ?? result.displayName.split(separator: ",").prefix(2).joined()
                    return PlaceDraft(
                        name: name.asLine(maxLength: TextLimit.title),
                        address: result.displayName.asLine(maxLength: 300),
                        latitude: $0.latitude, longitude: $0.longitude)
                }
            }
        } catch {
            log.error("geocoder: \(error)")
            throw Problem.geocoderUnavailable(502, "The geocoder gave no usable answer. Try again later.")
        }
    }
}

extension Problem {
    fileprivate static func geocoderUnavailable(_ status: Int, _ detail: String) -> Problem {
        .init(status, .geocoderUnavailable, "No addresses", detail)
    }
}
