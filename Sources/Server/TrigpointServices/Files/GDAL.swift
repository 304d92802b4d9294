import Foundation
import Subprocess
import SystemSupport
import TrigpointAPI
import TrigpointCommon
import TrigpointStore

/// GDAL's `ogr2ogr`, for the formats of GIS programs.
package struct GDAL: Sendable {
    private static let timeout = Duration.minutes(9)
    /// Runs one conversion at a time, because each can use a whole core and a lot of memory.
    private static let queue = BlockingPool(label: "gdal", threads: 1)

    package let program: String

    package init(program: String) {
        self.program = program
    }

    /// Runs `ogr2ogr` with these arguments.
    ///
    /// - Parameter failure: Makes the error to throw from GDAL's message.
    /// - Returns: The start of what it printed.
    @discardableResult
    package func convert(
        _ arguments: [String], in scratch: ScratchFolder, failure: @escaping @Sendable (String) -> any Error
    ) async throws -> String {
        try await Self.queue.run { _ in
            let path = scratch.path("\(UUID()).log")
            let hasSucceeded: Bool?
            do {
                hasSucceeded = try run([program] + arguments, log: File(creating: path), timeout: Self.timeout)
            } catch let error as SystemError where error.isMissingFile {
                throw Problem(
                    409, .featureOff, "GDAL is not installed",
                    "This format needs GDAL’s ogr2ogr, which this server lacks. Its operator can install "
                        + "the package gdal-bin. GeoJSON and KML work without it.")
            }
            guard let hasSucceeded else {
                throw Problem.limitReached("Converting took more than nine minutes. Choose less at a time.")
            }
            let output = String(decoding: try File(reading: path).read(upTo: 100_000), as: UTF8.self)
            guard !hasSucceeded else { return output }
            let lines = output.split(separator: "\n")
            let cause = lines.first { !$0.hasPrefix("Warning") && $0 != "FAILURE:" } ?? "it gave no reason"
            throw failure(String(cause).replacing(scratch.path(""), with: "").asLine(maxLength: 300))
        }
    }

    /// Returns the arguments that keep GDAL to some drivers, and off the network.
    ///
    /// GDAL picks a driver by a file's content, and some formats can refer to other files on the server, or to URLs.
    func restriction(toDrivers allowed: [String], in scratch: ScratchFolder) async throws -> [String] {
        let listing = try await convert(["--formats"], in: scratch) { _ in Problem.internalError }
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
