import Foundation
import Imaging
import SystemSupport
import TrigpointCommon
import TrigpointKit

/// Finds and reads the files that describe photos: XMP sidecars, and the JSON of Google Takeout. Every method blocks.
struct Sidecars: Sendable {
    private struct Takeout: Decodable {
        struct Time: Decodable { let timestamp: String }
        struct Place: Decodable { let latitude, longitude, altitude: Double? }

        let description: String?
        let photoTakenTime: Time?
        let geoData, geoDataExif: Place?
    }

    private static let maxBytes = 4 << 20
    /// Takeout cuts the name before `.json` to this many characters.
    private static let takeoutNameLength = 46
    private static let takeoutSuffix = ".supplemental-metadata"

    /// The paths of the sidecars that belong to the photo, the preferred first.
    let paths: [String]

    init(ofPhoto path: String) {
        let url = URL(filePath: path)
        let (name, stem, suffix) = (
            url.lastPathComponent, url.deletingPathExtension().lastPathComponent, url.pathExtension
        )
        // Takeout describes `gate(1).jpg` in `gate.jpg(1).json`, and `gate-edited.jpg` in the original's file.
        let copy = stem.wholeMatch(of: /(.*)(\([0-9]+\))/)
        let originals =
            [(name, "")] + (copy.map { [("\($0.1).\(suffix)", String($0.2))] } ?? [])
            + (stem.hasSuffix("-edited") ? [("\(stem.dropLast("-edited".count)).\(suffix)", "")] : [])
        let takeouts = originals.flatMap { original, number in
            [original + Self.takeoutSuffix, original].flatMap { [$0, String($0.prefix(Self.takeoutNameLength))] }.map {
                "\($0)\(number).json"
            }
        }
        let folder = path.dropLast(name.count)
        var found: [String] = []
        for candidate in (["\(name).xmp", "\(name).XMP", "\(stem).xmp", "\(stem).XMP"] + takeouts).map({
            String(folder + $0)
        })
        where !found.contains(candidate) && (try? FileKind(candidate)) == .file {
            found.append(candidate)
        }
        paths = found
    }

    /// Returns what the sidecars say, or nil if there are none. Throws if one is damaged: once the photo is sent, its
    /// facts cannot be added.
    func facts() throws -> SidecarFacts? {
        var facts = SidecarFacts()
        for path in paths {
            let bytes = try File(reading: path).read(upTo: Self.maxBytes)
            if path.hasSuffix(".json") {
                guard (try? JSONSerialization.jsonObject(with: Data(bytes))) != nil else { throw Self.damaged(path) }
                // Other programs also keep JSON under a photo's name.
                if let takeout = try? JSONDecoder().decode(Takeout.self, from: Data(bytes)),
                    takeout.photoTakenTime != nil
                {
                    Self.fill(&facts, from: takeout)
                }
            } else {
                guard let metadata = PictureMetadata(xmpSidecar: bytes) else { throw Self.damaged(path) }
                Self.fill(&facts, from: metadata)
            }
        }
        return facts == SidecarFacts() ? nil : facts
    }

    private static func damaged(_ path: String) -> Failure {
        Failure("its sidecar \(path) cannot be read. Mend it, or move it away")
    }

    private static func fill(_ facts: inout SidecarFacts, from xmp: PictureMetadata) {
        if facts.latitude == nil {
            (facts.latitude, facts.longitude, facts.altitude) = (xmp.latitude, xmp.longitude, xmp.altitude)
        }
        if facts.heading == nil {
            (facts.heading, facts.headingReference) = (xmp.heading, xmp.headingIsMagnetic ? .magneticNorth : nil)
        }
        if facts.takenLocal == nil {
            (facts.takenLocal, facts.utcOffset) = (
                xmp.takenLocal.flatMap { LocalTime($0) }, xmp.utcOffset.flatMap { UTCOffset($0) }
            )
        }
        facts.caption = facts.caption ?? xmp.caption
    }

    private static func fill(_ facts: inout SidecarFacts, from takeout: Takeout) {
        // Takeout writes 0, 0 for a photo with no position.
        let place = [takeout.geoData, takeout.geoDataExif].compactMap(\.self).first {
            $0.latitude ?? 0 != 0 || $0.longitude ?? 0 != 0
        }
        if facts.latitude == nil, let place {
            (facts.latitude, facts.longitude, facts.altitude) = (place.latitude, place.longitude, place.altitude)
        }
        if let seconds = takeout.photoTakenTime.flatMap({ UInt32($0.timestamp) }), seconds > 0 {
            facts.takenAt = facts.takenAt ?? Timestamp(milliseconds: Int64(seconds) * 1000)
        }
        facts.caption =
            facts.caption ?? (try? takeout.description?.validText("description", maxLength: TextLimit.text).nonEmpty)
    }
}
