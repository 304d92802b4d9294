import Curl
import Formats
import Foundation
import Synchronization
import SystemSupport
import TrigpointAPI
import TrigpointCommon

/// Why a map service gave no picture. It may quote the service, and so is only for admins.
struct SourceFailure: Error, CustomStringConvertible {
    let description: String
}

/// Asks admins' map services for tiles. Each has its own few connections, so that a slow one delays no other.
final class MapServices: Sendable {
    private static let connectionsEach = 4
    /// How many requests may wait for one service, and for all. The rest of the server keeps its request slots.
    private static let (maxWaitingEach, maxWaiting) = (48, 128)
    private static let (maxTileBytes, maxDocumentBytes) = (4_000_000, 16_000_000)
    /// After `maxFailures` failures in a row, a service is not asked again until `rest` has passed.
    private static let (maxFailures, rest) = (4, Duration.seconds(10))

    /// One service's connections, with the count of its waiting requests and of its failures in a row.
    private struct Line {
        let curl = Curl(label: "tiles", width: connectionsEach, keepsConnections: true)
        let turns = MemoryBudget(capacity: connectionsEach)
        var (waiting, failures) = (0, 0)
        var restsUntil = ContinuousClock.now
    }

    /// By the layer's version.
    private let lines = Mutex<[String: Line]>([:])
    /// For what admins wait for: tests and capabilities.
    private let direct = Curl(label: "tiles.admin", width: 2)
    private let timeout: Duration
    private let log: Log

    init(timeout: Duration, log: Log) { (self.timeout, self.log) = (timeout, log) }

    /// Returns a tile, or nil if the service has none there.
    func picture(of tile: Tile, from record: LayerRecord) async throws -> TilePicture? {
        let key = record.version
        let line = try lines.withLock { lines in
            let line = lines[key] ?? Line()
            guard line.waiting < Self.maxWaitingEach, lines.values.reduce(0, { $0 + $1.waiting }) < Self.maxWaiting
            else {
                throw Problem.overloaded
            }
            lines[key, default: line].waiting += 1
            return line
        }
        defer { lines.withLock { $0[key]?.waiting -= 1 } }
        let turn = try await line.turns.reserve(1)
        defer { turn.release() }
        guard lines.withLock({ $0[key]?.restsUntil ?? .now }) <= .now else { throw Problem.mapSourceFailed }
        do {
            let picture = try await picture(at: record.url(of: tile), through: line.curl)
            lines.withLock { $0[key]?.failures = 0 }
            return picture
        } catch is SourceFailure {
            let failures = lines.withLock { lines in
                lines[key]?.failures += 1
                if lines[key]?.failures ?? 0 >= Self.maxFailures { lines[key]?.restsUntil = .now + Self.rest }
                return lines[key]?.failures
            }
            if failures == Self.maxFailures {
                log.warning("the map layer \(record.details.name.quoted) is failing. Its test, under Admin, says why")
            }
            throw Problem.mapSourceFailed
        }
    }

    /// Asks for a tile even if the service has been failing, and throws a `SourceFailure` with the cause.
    func testPicture(of tile: Tile, from record: LayerRecord) async throws -> TilePicture? {
        try await picture(at: record.url(of: tile), through: direct)
    }

    func document(at url: String) async throws -> [UInt8] {
        let answer = try await get(url, through: direct, upTo: Self.maxDocumentBytes, timeout: timeout * 3)
        guard answer.status == 200 else { throw Self.failure(answer) }
        return answer.body
    }

    func closeIdleLines() { lines.withLock { lines in lines = lines.filter { $0.value.waiting > 0 } } }

    private func picture(at url: String, through curl: Curl) async throws -> TilePicture? {
        let answer = try await get(url, through: curl, upTo: Self.maxTileBytes, timeout: timeout)
        if answer.status == 200, let picture = TilePicture(Data(answer.body)) { return picture }
        let isOutside = String(decoding: answer.body.prefix(2000), as: UTF8.self).contains("TileOutOfRange")
        guard [204, 404].contains(answer.status) || isOutside else { throw Self.failure(answer) }
        return nil
    }

    private func get(_ url: String, through curl: Curl, upTo limit: Int, timeout: Duration) async throws
        -> IncomingResponse
    {
        var request = OutgoingRequest("GET", url)
        (request.timeout, request.maxResponseBytes) = (timeout, limit)
        request.headers = ["User-Agent: Trigpoint/\(BuildInfo.version)"]
        do { return try await curl.send(request) } catch let error as CurlError {
            throw SourceFailure(description: "The service gave no answer: \(error).")
        }
    }

    private static func failure(_ answer: IncomingResponse) -> SourceFailure {
        if let refusal = serviceException(in: Array(answer.body.prefix(20_000))) {
            return SourceFailure(description: "The service refused: \(refusal.asLine(maxLength: 200))")
        }
        let description =
            switch (answer.status, answer.headers["location"]) {
            case (300..<400, let target?):
                "The service has moved to \(target.asLine(maxLength: 200)). Give that address instead."
            case (200, _): "The answer is not a PNG, JPEG or WebP picture."
            case (401, _), (403, _): "The service refused with status \(answer.status). Check the key in the address."
            default: "The service answered with status \(answer.status)."
            }
        return SourceFailure(description: description)
    }
}

extension Problem {
    static let mapSourceFailed = Problem(
        502, .mapSourceFailed, "Map not available", "The layer’s source is not answering. Try again later.")
}
