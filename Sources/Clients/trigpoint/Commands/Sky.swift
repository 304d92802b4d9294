import CommandLineSupport
import Formats
import Foundation
import SystemSupport
import TrigpointAPI
import TrigpointCommon

extension Command {
    static let sky = Command(
        "sky", "Shows the navigation satellites above a place. It needs no server.",
        options: [.at, .time, .elements, .json],
        example: "trigpoint sky --at 52.1,4.5 --elements gnss.tle"
    ) { invocation in
        let observer = try invocation.value(.at, mustBe: "LAT,LON, such as 52.1,4.5") { text in
            let numbers = text.split(separator: ",", omittingEmptySubsequences: false).map {
                Double($0.trimmingCharacters(in: .whitespaces)) ?? .nan
            }
            return numbers.count == 2 ? Coordinate(latitude: numbers[0], longitude: numbers[1]) : nil
        }
        let time: Timestamp = try invocation.parsed(.time) ?? .now
        let sets = try ElementFiles.read(invocation.values(.elements))
        guard let observer, !sets.isEmpty else { throw invocation.usageError("give a CSV or TLE file with --elements") }

        let sky = Sky(sets, from: observer, at: time)
        if invocation.isSet(.json) {
            for satellite in sky.satellites { Terminal.result(json: SkyLine(satellite)) }
        } else {
            Terminal.result(
                table: [["Satellite", "System", "NORAD", "Azimuth", "Elevation"]]
                    + sky.satellites.map { SkyLine($0).cells })
        }
        if let age = sky.elementAge {
            let warning = abs(age) > 7 ? "; beyond 7, directions drift" : ""
            Terminal.note("The elements are \(abs(age).fixed(1)) days \(age < 0 ? "ahead" : "old")\(warning).")
        }
        let others = sets.count { !$0.isPredictable }
        if others > 0 {
            Terminal.note(
                "Left out: \(others.counting("satellite")) in low or very oval orbits, which no navigation system uses."
            )
        }
    }
}

/// One satellite in the output. Scripts rely on the JSON keys.
private struct SkyLine: Encodable {
    @Nullable var noradID: Int?
    let name: String
    @Nullable var constellation: String?
    let azimuth, elevation: Double

    init(_ satellite: Sky.Satellite) {
        (name, azimuth, elevation) = (satellite.name, satellite.direction.azimuth, satellite.direction.elevation)
        noradID = satellite.noradID
        constellation = satellite.constellation?.name
    }

    var cells: [String] {
        [name, constellation ?? "-", noradID.map(String.init) ?? "", "\(azimuth.fixed(1))°", "\(elevation.fixed(1))°"]
    }
}

private enum ElementFiles {
    private static let maxBytes = 50_000_000

    /// Reads the files, and returns the newest element set of each satellite.
    static func read(_ paths: [String]) throws -> [ElementSet] {
        let all = try paths.flatMap { path -> [ElementSet] in
            do {
                guard try FileKind(path) == .file, case let file = try File(reading: path), try file.size() <= maxBytes
                else {
                    throw Failure("it is not a file of at most 50 MB")
                }
                let sets = try ElementFile.sets(in: file.read(upTo: file.size()))
                guard !sets.isEmpty else { throw Failure("it holds no element set") }
                return sets
            } catch {
                throw Failure("\(path): \(error)")
            }
        }
        return Array(Dictionary(all.map { ($0.noradID, $0) }) { $0.epoch > $1.epoch ? $0 : $1 }.values)
    }
}

extension Option {
    fileprivate static let at = Option("at", value: "LAT,LON", "The place, in degrees.", .required)
    fileprivate static let time = Option("time", value: "RFC3339", "The moment, if not now.")
    fileprivate static let elements = Option("elements", value: "FILE", "Element sets: OMM as CSV, or TLEs.", .repeated)
}
