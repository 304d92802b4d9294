import Database
import Foundation
import Subprocess
import SystemSupport
import TrigpointAPI
import TrigpointCommon
import TrigpointStore

/// GDAL's programs, for the formats of GIS programs.
package struct GDAL: Sendable {
    enum Tool: String {
        case convert = "ogr2ogr"
        case info = "gdalinfo"
        case translate = "gdal_translate"
        case warp = "gdalwarp"
        case addOverviews = "gdaladdo"
    }

    private static let timeout = Duration.minutes(9)
    private static let queue = BlockingPool(label: "gdal", threads: 1)

    /// The path or name of `ogr2ogr`. The other programs lie beside it.
    package let program: String
    private let budget: MemoryBudget
    /// GDAL's part of the budget. A conversion takes all of it, so they run one at a time and leave room for photos.
    private let part: MemoryBudget

    package init(program: String, budget: MemoryBudget) {
        (self.program, self.budget) = (program, budget)
        part = MemoryBudget(capacity: min(budget.capacity / 3 * 2, 2_000_000_000))
    }

    /// Runs `ogr2ogr` with these arguments.
    ///
    /// - Parameter failure: Makes the error to throw from GDAL's message.
    /// - Returns: The start of what it printed.
    @discardableResult
    package func convert(
        _ arguments: [String], in scratch: ScratchFolder, failure: @escaping @Sendable (String) -> any Error
    ) async throws -> String {
        try await run(.convert, arguments, in: scratch, failure: failure)
    }

    func run(
        _ tool: Tool, _ arguments: [String], in scratch: ScratchFolder,
        failure: @escaping @Sendable (String) -> any Error
    ) async throws -> String {
        let program = tool == .convert ? program : program.replacing(/[^\/]*$/, with: tool.rawValue, maxReplacements: 1)
        let turn = try await part.reserve(part.capacity)
        defer { turn.release() }
        let share = try await budget.reserve(turn.bytes)
        defer { share.release() }
        let ticket = ReadTicket.current
        return try await Self.queue.run { _ in
            let path = scratch.path("\(UUID()).log")
            let outcome: RunOutcome
            do {
                outcome = try Subprocess.run(
                    [program] + arguments, log: File(creating: path), timeout: Self.timeout, maxMemory: share.bytes,
                    isAbandoned: { ticket?.isAbandoned == true })
            } catch let error as SystemError where error.isMissingFile {
                throw Problem(
                    409, .featureOff, "GDAL is not installed",
                    "This format needs GDAL’s \(tool.rawValue), which this server lacks. Its operator can install "
                        + "the package gdal-bin." + (tool == .convert ? " GeoJSON and KML work without it." : "")
                )
            }
            guard outcome != .abandoned else { throw ReadStopped.abandoned }
            guard outcome != .timedOut else {
                throw Problem.limitReached("Converting took more than nine minutes. Choose less at a time.")
            }
            guard outcome != .outOfMemory else {
                throw Problem.limitReached(
                    "Converting needs more than \(share.bytes.asByteCount) of memory. Choose less at a time.")
            }
            let output = String(decoding: try File(reading: path).read(upTo: 100_000), as: UTF8.self)
            guard outcome == .failed else { return output }
            let lines = output.split(separator: "\n")
            let cause = lines.first { !$0.hasPrefix("Warning") && $0 != "FAILURE:" } ?? "it gave no reason"
            throw failure(String(cause).replacing(scratch.path(""), with: "").asLine(maxLength: 300))
        }
    }

    /// Returns the arguments that keep GDAL to some drivers, and off the network.
    ///
    /// GDAL picks a driver by a file's content, and some formats can refer to other files on the server, or to URLs.
    func restriction(toDrivers allowed: [String], of tool: Tool = .convert, in scratch: ScratchFolder) async throws
        -> [String]
    {
        let listing = try await run(tool, ["--formats"], in: scratch) { _ in Problem.internalError }
        let drivers = listing.split(separator: "\n").compactMap {
            $0.firstMatch(of: #/^\s+(.+?) -[a-z, ]+- /#).map { String($0.1) }
        }
        guard Set(drivers).isSuperset(of: allowed) else {
            throw Problem.unreadableFile("This server’s GDAL cannot read the format.")
        }
        let settings = [
            "GDAL_SKIP": drivers.filter { !allowed.contains($0) }.joined(separator: ","),
            // libcurl refuses a proxy with an unknown scheme before it opens any connection.
            "GDAL_HTTP_PROXY": "none://none", "GDAL_HTTPS_PROXY": "none://none", "GML_DOWNLOAD_WFS_SCHEMA": "NO",
            "GML_DOWNLOAD_SCHEMA": "NO", "GML_SKIP_RESOLVE_ELEMS": "ALL", "GML_FIELDTYPES": "ALWAYS_STRING",
        ]
        return settings.flatMap { ["--config", $0.key, $0.value] }
    }
}
