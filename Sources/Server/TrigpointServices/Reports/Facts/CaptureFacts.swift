import Foundation
import TrigpointAPI
import TrigpointCommon

/// Describes a photo's capture record in words, for display.
package struct CaptureFacts {
    /// The largest difference between two clocks that causes no warning.
    static let clockTolerance = Duration.minutes(2)

    package let capture: CaptureRecord
    package let arrival: Timestamp

    package init(capture: CaptureRecord, arrival: Timestamp) {
        self.capture = capture
        self.arrival = arrival
    }

    package var all: [Fact?] { [origin] + times + place + [satellites] + camera }

    /// Warnings for reviewers about wrong clocks and broken capture rules.
    package var warnings: [String] { clockWarnings + ruleWarnings }

    package var ruleWarnings: [String] { (capture.brokenRules ?? []).map { "Broken rule: \($0.breach)." } }

    var clockWarnings: [String] {
        [
            receiverGap.flatMap(Self.gap).map { "At the shutter, the phone's clock was \($0) the receiver's." },
            capture.clockErrorS.flatMap(Self.gap).map { "On sending, the phone's clock was \($0) the server's." },
        ].compactMap(\.self)
    }

    private var origin: Fact? {
        let origins: [CaptureMethod?: String] = [.taken: "Taken in the app", .picked: "Picked from the phone's files"]
        return Fact("Origin", origins[capture.method])
    }

    private var times: [Fact?] {
        let taken = Fact(
            taken: capture.takenLocal, offset: capture.utcOffset, source: capture.utcOffsetSource,
            origin: [.sidecar, .fileName].contains(capture.timeSource) ? capture.timeSource : nil)
        let satellite = Fact(
            "Satellite time", capture.gpsTime.map { LocalTime($0, at: .utc).readable },
            source: "UTC, from the photo's metadata")
        guard let deviceTime = capture.deviceTime else { return [taken, satellite] }
        let event = capture.method == .picked ? "when picked" : "at the shutter"
        return [
            taken, satellite, Fact("Phone's clock", deviceTime.readableExactly, source: "UTC, \(event)"),
            Fact("Receiver's clock", capture.fix?.time.readableExactly, source: "UTC, at the last fix"),
            Fact(
                "Not before", capture.notBefore?.readableExactly,
                source: "UTC, by the server's clock and the time counted since"),
            Fact("Server's clock", arrival.readableExactly, source: "UTC, on arrival"),
        ]
    }

    private var place: [Fact?] {
        let source = [
            capture.positionSource?.readable, capture.sampleCount.map { "centroid of \($0.counting("sample"))" },
        ]
        let datums: [AltitudeDatum?: String] = [.seaLevel: "from sea level", .ellipsoid: "from the WGS 84 ellipsoid"]
        return [
            Fact("Position", capture.position?.readable, source: source.compactMap(\.self).joined(separator: ", ")),
            Fact("Last fix", capture.sampleCount == nil ? nil : capture.fix?.position?.readable),
            Fact("Age of the fix", staleness, source: "the phone had no newer one at the shutter"),
            Fact(
                "Accuracy", capture.accuracyM.map { "± \($0 < 1 ? $0.fixed(2) : $0.rounded(.up).fixed(0)) m" },
                source: capture.wasStill == true ? "standing still" : nil),
            Fact(
                "Altitude", capture.altitude.map { String(format: "%.1f m", $0) }, source: datums[capture.altitudeDatum]
            ),
        ]
    }

    /// The fix's age, if it was older than the shutter gate calls fresh.
    private var staleness: String? {
        guard let age = capture.fix?.ageS, age > ShutterGate.freshness else { return nil }
        return age < 120 ? Int(age.rounded()).counting("second") : Duration.seconds(age).readable
    }

    private var satellites: Fact? {
        guard let fix = capture.fix else { return nil }
        let heard = Constellation.allCases.compactMap { system in
            fix.satellitesHeard?[system.rawValue].map { "\(system.name) \($0)" }
        }
        let parts = [
            fix.quality?.asLabel.replacing("Rtk", with: "RTK"), fix.satellitesUsed?.counting("satellite"),
            fix.hdop.map { "HDOP \($0.fixed(1))" },
        ]
        return Fact(
            "Kind of fix", parts.compactMap(\.self).joined(separator: ", "),
            source: heard.isEmpty ? nil : "heard: \(heard.joined(separator: ", "))")
    }

    private var camera: [Fact?] {
        let compass = ["N", "NE", "E", "SE", "S", "SW", "W", "NW"]
        let direction = capture.trueHeading().flatMap { Int(exactly: $0.rounded()) }.map {
            "\($0 % 360)° \(compass[(abs($0) + 22) / 45 % 8])"
        }
        let tilt = capture.tilt.flatMap { Int(exactly: ($0 - 90).rounded()) }.map {
            $0 == 0 ? "Level" : "\(abs($0))° \($0 < 0 ? "below" : "above") the horizon"
        }
        // Many cameras repeat their maker in the model's name.
        let maker = capture.cameraMake.flatMap { make in
            capture.cameraModel?.lowercased().hasPrefix(make.prefix(4).lowercased()) == true ? nil : make
        }
        return [
            Fact(
                "Direction", direction,
                source: [headingReference, capture.headingSource?.readable].compactMap(\.self).joined(separator: "; ")),
            Fact("Tilt", tilt),
            Fact("Camera", [maker, capture.cameraModel].compactMap(\.self).joined(separator: " ")),
            Fact("Caption", capture.caption, source: capture.captionSource?.readable),
        ]
    }

    private var headingReference: String? {
        guard let heading = capture.heading, capture.headingReference == .magneticNorth, capture.position != nil else {
            return capture.headingReference.map { "from " + $0.description.replacing("_", with: " ") }
        }
        return "from true north; recorded as \(heading.fixed(0))° from magnetic north"
    }

    private var receiverGap: Int? {
        guard let deviceTime = capture.deviceTime, let fix = capture.fix else { return nil }
        return Int(clamping: (deviceTime - fix.time - .seconds(fix.ageS ?? 0)).components.seconds)
    }

    /// Returns a phrase such as `2 hours 5 minutes ahead of`, or nil if the gap is within `clockTolerance`.
    private static func gap(seconds: Int) -> String? {
        let gap = Duration.seconds(abs(seconds))
        return gap > clockTolerance ? gap.readable + (seconds > 0 ? " ahead of" : " behind") : nil
    }
}

extension CaptureRule {
    fileprivate var breach: String {
        switch CaptureRules.Breach(rawValue: description) {
        case .accuracy: "the position is not known to be as accurate as the project asked"
        case .stillness: "the phone is not known to have stood still"
        case .averaging: "fewer fixes were averaged than the project asked"
        case .manualPosition: "the report's position was set by hand, which the project did not allow"
        case nil: description
        }
    }
}

extension Timestamp {
    fileprivate var readableExactly: String {
        let time = LocalTime(self, at: .utc)
        return time.readable + String(format: ":%02d", time.second)
    }
}
