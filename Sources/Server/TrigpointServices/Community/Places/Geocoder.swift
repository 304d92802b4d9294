import Curl
import Database
import Formats
import Foundation
import TrigpointAPI
import TrigpointCommon
import TrigpointStore

/// Asks the operator's Nominatim server. It follows the public server's usage policy: it sends a User-Agent, makes at
/// most one request per second, and caches the results.
package struct Geocoder: Sendable {
    private struct SearchResult: Decodable {
        let lat, lon: String
        let name: String?
        let displayName: String
    }

    private struct ReverseResult: Decodable {
        let address: [String: String]?
    }

    private static let cacheLifetime = Duration.days(30)

    let store: Store
    /// The Nominatim server's base URL, without `/search`. Nil if none is configured.
    let url: String?
    let log: Log
    private let curl = Curl(label: "geocoder", width: 2)

    package var isAvailable: Bool { url != nil }

    package func addresses(matching text: String, for slug: String, as caller: Caller) async throws -> [PlaceDraft] {
        let access = try await store.read { try $0.projects.find(slug, forPoster: caller) }
        try access.require(feature: .places)
        guard isAvailable else {
            throw Problem.geocoderUnavailable(409, "This server has no geocoder. Choose a place by name.")
        }
        return try await search(text, within: nil, askedBy: access.user?.id.description ?? "", patience: 0)
    }

    /// - Parameter patience: How many seconds to wait for the geocoder to be free.
    func search(_ text: String, within box: BoundingBox?, askedBy asker: String, patience: Int) async throws
        -> [PlaceDraft]
    {
        let query = try text.validLine("q", maxLength: 200, required: true).ignoringCaseAndSpacing
        let key = box.map { "\(query)\n\($0)" } ?? query
        if let cached: [PlaceDraft] = try await cached(key) { return cached }
        try await takeTurn(patience: patience, within: RateLimit(60, per: .hours(1), for: "addresses", asker))
        let found: [SearchResult] = try await fetch(
            "/search", Argument(.placeSearch, query), Argument(.limit, 5), Argument(Parameter("viewbox", ""), box),
            Argument(Parameter("bounded", ""), box.map { _ in 1 }))
        let places = found.prefix(5).compactMap { result in
            Coordinate(latitude: Double(result.lat) ?? .nan, longitude: Double(result.lon) ?? .nan).map {
                let name = result.name?.nonEmpty ?? result.displayName.split(separator: ",").prefix(2).joined()
                return PlaceDraft(
                    name: name.asLine(maxLength: TextLimit.title), address: result.displayName.asLine(maxLength: 300),
                    latitude: $0.latitude, longitude: $0.longitude)
            }
        }
        try await keep(places, as: key)
        return places
    }

    /// Returns the address at a position, or an empty text if there is none.
    ///
    /// - Parameter isRounded: Leaves out the house number, which would be a stranger's. Only such answers are cached:
    ///   many posts share a rounded position, and an exact one must not outlast its report's erasure.
    func address(at position: Coordinate, isRounded: Bool) async throws -> String {
        let key = "\n\(position.latitude),\(position.longitude)"
        if isRounded, let cached: String = try await cached(key) { return cached }
        // The queue takes every other turn at most, so that people who search get one too.
        try await takeTurn(patience: 10, within: RateLimit(1, per: .seconds(2), for: "reverse geocoder"))
        let found: ReverseResult = try await fetch(
            "/reverse", Argument(Parameter("lat", ""), position.latitude.fixed(6)),
            Argument(Parameter("lon", ""), position.longitude.fixed(6)),
            Argument(Parameter("zoom", ""), isRounded ? 17 : 18))
        func first(of names: String...) -> String? { names.lazy.compactMap { found.address?[$0]?.nonEmpty }.first }
        let street = first(of: "road", "pedestrian", "footway", "square").map { road in
            let number = isRounded ? nil : first(of: "house_number")
            let putsNumberFirst = ["gb", "ie", "us", "ca", "au", "nz", "fr"].contains(first(of: "country_code"))
            return (putsNumberFirst ? [number, road] : [road, number]).compactMap(\.self).joined(separator: " ")
        }
        let address = [street, first(of: "suburb", "village", "hamlet", "town", "city")].compactMap(\.self)
            .joined(separator: ", ").asLine(maxLength: 200)
        if isRounded { try await keep(address, as: key) }
        return address
    }

    /// Waits until no server has asked the geocoder for a second.
    private func takeTurn(patience: Int, within limit: RateLimit) async throws {
        let deadline = ContinuousClock.now + .seconds(patience)
        while true {
            do {
                return try await store.write { db, now in
                    try limit.spend(in: db, at: now)
                    try RateLimit(1, per: .seconds(1), for: "geocoder").spend(in: db, at: now)
                }
            } catch let busy as RateLimit.Exceeded where .now + busy.wait < deadline {
                try await Task.sleep(for: busy.wait + .milliseconds(5))
            }
        }
    }

    private func cached<Value: Decodable & Sendable>(_ key: String) async throws -> Value? {
        try await store.read { db in
            try db.rows("SELECT results FROM addresses WHERE query = \(key) AND expires_at > \(store.clock())") {
                try $0.json("results", as: Value.self)
            }.first
        }
    }

    private func keep(_ value: some Encodable & Sendable, as key: String) async throws {
        try await store.write { db, now in
            try db.run(
                """
                INSERT INTO addresses (query, results, expires_at) VALUES (\(key), \(json: value), \(now + Self.cacheLifetime))
                ON CONFLICT (query) DO UPDATE SET results = excluded.results, expires_at = excluded.expires_at
                """)
        }
    }

    private func fetch<Answer: Decodable>(_ path: PathTemplate, _ arguments: Argument...) async throws -> Answer {
        let decoder = JSONDecoder()
        decoder.keyDecodingStrategy = .convertFromSnakeCase
        do {
            let body = try await curl.get(
                (url ?? "") + path.filled(with: arguments + [Argument(.format, "jsonv2")]),
                userAgent: "Trigpoint/\(BuildInfo.version)", maxBytes: 200_000, timeout: .seconds(10))
            guard !isJSONNested(body, deeperThan: 16) else { throw Problem.jsonTooDeep(limit: 16) }
            return try decoder.decode(Answer.self, from: Data(body))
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
