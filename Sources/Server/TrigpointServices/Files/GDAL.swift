import Foundation
import Subprocess
import SystemSupport
import TrigpointAPI
import TrigpointCommon
import TrigpointStore

/// GDAL's `ogr2ogr`, for GeoPackages and Shapefiles, if the operator has installed it.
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
    package func convert(
        _ arguments: [String], in scratch: ScratchFolder, failure: @escaping @Sendable (String) -> any Error
    ) async throws {
        try await Self.queue.run { _ in
            let path = scratch.path("\(UUID()).log")
            let hasSucceeded: Bool?
            do {
                hasSucceeded = try run([program] + arguments, log: File(creating: path), timeout: Self.timeout)
            } catch let error as SystemError where error.isMissingFile {
                throw Problem(
                    409, .featureOff, "GDAL is not installed",
                    "GeoPackages and Shapefiles need GDAL’s ogr2ogr, which this server lacks. Its operator can install "
                        + "the package gdal-bin. GeoJSON and KML work without it.")
            }
            guard let hasSucceeded else {
                throw Problem.limitReached("Converting took more than nine minutes. Choose less at a time.")
            }
            guard !hasSucceeded else { return }
            let lines = String(decoding: try File(reading: path).read(upTo: 4000), as: UTF8.self).split(separator: "\n")
            let cause = lines.first { !$0.hasPrefix("Warning") && $0 != "FAILURE:" } ?? "it gave no reason"
            throw failure(String(cause).replacing(scratch.path(""), with: "").asLine(maxLength: 300))
        }
    }
}
