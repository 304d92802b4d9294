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

    package var ruleWarnings: [String] { (capture.brokenRules ?? []).map { localized("Broken rule: \($0.breach).") } }

    var clockWarnings: [String] {
        var warnings: [String] = []
        if let seconds = receiverGap, let gap = Self.gap(seconds: seconds) {
            warnings.append(
                seconds > 0
                    ? localized("At the shutter, the phone's clock was \(gap) ahead of the receiver's.")
                    : localized("At the shutter, the phone's clock was \(gap) behind the receiver's."))
        }
        if let seconds = capture.clockErrorS, let gap = Self.gap(seconds: seconds) {
            warnings.append(
                seconds > 0
                    ? localized("On sending, the phone's clock was \(gap) ahead of the server's.")
                    : localized("On sending, the phone's clock was \(gap) behind the server's."))
        }
        return warnings
    }

    private var origin: Fact? {
        let origins: [CaptureMethod?: String] = [
            .taken: localized("Taken in the app"), .picked: localized("Picked from the phone's files"),
        ]
        return Fact(localized("Origin"), origins[capture.method])
    }

    private var times: [Fact?] {
        let taken = Fact(
            taken: capture.takenLocal, offset: capture.utcOffset, source: capture.utcOffsetSource,
            origin: [.sidecar, .fileName].contains(capture.timeSource) ? capture.timeSource : nil)
        let satellite = Fact(
            localized("Satellite time"), capture.gpsTime.map { LocalTime($0, at: .utc).readable },
            source: localized("UTC, from the photo's metadata"))
        guard let deviceTime = capture.deviceTime else { return [taken, satellite] }
        let event = capture.method == .picked ? localized("UTC, when picked") : localized("UTC, at the shutter")
        return [
            taken, satellite, Fact(localized("Phone's clock"), deviceTime.readableExactly, source: event),
            Fact(
                localized("Receiver's clock"), capture.fix?.time.readableExactly,
                source: localized("UTC, at the last fix")),
            Fact(
                localized("Not before"), capture.notBefore?.readableExactly,
                source: localized("UTC, by the server's clock and the time counted since")),
            Fact(localized("Server's clock"), arrival.readableExactly, source: localized("UTC, on arrival")),
        ]
    }

    private var place: [Fact?] {
        let samples = capture.sampleCount?.counting("sample")
        let source = [capture.positionSource?.readable, samples.map { localized("centroid of \($0)") }]
        let datums: [AltitudeDatum?: String] = [
            .seaLevel: localized("from sea level"), .ellipsoid: localized("from the WGS 84 ellipsoid"),
        ]
        return [
            Fact(
                localized("Position"), capture.position?.readable,
                source: source.compactMap(\.self).joined(separator: ", ")),
            Fact(localized("Last fix"), capture.sampleCount == nil ? nil : capture.fix?.position?.readable),
            Fact(
                localized("Age of the fix"), staleness, source: localized("the phone had no newer one at the shutter")),
            Fact(
                localized("Accuracy"),
                capture.accuracyM.map { "± \($0 < 1 ? $0.fixed(2) : $0.rounded(.up).fixed(0)) m" },
                source: capture.wasStill == true ? localized("standing still") : nil),
            Fact(
                localized("Altitude"), capture.altitude.map { String(format: "%.1f m", $0) },
                source: datums[capture.altitudeDatum]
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
        }.joined(separator: ", ")
        let parts = [
            fix.quality.map(Self.name(ofQuality:)), fix.satellitesUsed?.counting("satellite"),
            fix.hdop.map { "HDOP \($0.fixed(1))" },
        ]
        return Fact(
            localized("Kind of fix"), parts.compactMap(\.self).joined(separator: ", "),
            source: heard.isEmpty ? nil : localized("heard: \(heard)"))
    }

    private static func name(ofQuality quality: String) -> String {
        switch quality {
        case "standalone": localized("Standalone")
        case "differential": localized("Differential")
        case "precise": localized("Precise")
        case "estimated": localized("Estimated")
        case "manual": localized("Set by hand")
        case "simulated": localized("Simulated")
        default: quality.asLabel.replacing("Rtk", with: "RTK")
        }
    }

    private var camera: [Fact?] {
        let compass = [
            localized("N"), localized("NE"), localized("E"), localized("SE"), localized("S"), localized("SW"),
            localized("W"), localized("NW"),
        ]
        let direction = capture.trueHeading().flatMap { Int(exactly: $0.rounded()) }.map {
            "\($0 % 360)° \(compass[(abs($0) + 22) / 45 % 8])"
        }
        let tilt = capture.tilt.flatMap { Int(exactly: ($0 - 90).rounded()) }.map {
            $0 == 0
                ? localized("Level")
                : $0 < 0 ? localized("\(abs($0))° below the horizon") : localized("\($0)° above the horizon")
        }
        // Many cameras repeat their maker in the model's name.
        let maker = capture.cameraMake.flatMap { make in
            capture.cameraModel?.lowercased().hasPrefix(make.prefix(4).lowercased()) == true ? nil : make
        }
        return [
            Fact(
                localized("Direction"), direction,
                source: [headingReference, capture.headingSource?.readable].compactMap(\.self).joined(separator: "; ")),
            Fact(localized("Tilt"), tilt),
            Fact(localized("Camera"), [maker, capture.cameraModel].compactMap(\.self).joined(separator: " ")),
            Fact(localized("Caption"), capture.caption, source: capture.captionSource?.readable),
        ]
    }

    private var headingReference: String? {
        guard let heading = capture.heading, capture.headingReference == .magneticNorth, capture.position != nil else {
            return switch capture.headingReference {
            case .trueNorth?: localized("from true north")
            case .magneticNorth?: localized("from magnetic north")
            default: capture.headingReference?.description.replacing("_", with: " ")
            }
        }
        return localized("from true north; recorded as \(heading.fixed(0))° from magnetic north")
    }

    private var receiverGap: Int? {
        guard let deviceTime = capture.deviceTime, let fix = capture.fix else { return nil }
        return Int(clamping: (deviceTime - fix.time - .seconds(fix.ageS ?? 0)).components.seconds)
    }

    /// Returns a phrase such as `2 hours 5 minutes`, or nil if the gap is within `clockTolerance`.
    private static func gap(seconds: Int) -> String? {
        let gap = Duration.seconds(abs(seconds))
        return gap > clockTolerance ? gap.readable : nil
    }
}

extension CaptureRule {
    fileprivate var breach: String {
        switch CaptureRules.Breach(rawValue: description) {
        case .accuracy: localized("the position is not known to be as accurate as the project asked")
        case .stillness: localized("the phone is not known to have stood still")
        case .averaging: localized("fewer fixes were averaged than the project asked")
        case .manualPosition: localized("the report's position was set by hand, which the project did not allow")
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
