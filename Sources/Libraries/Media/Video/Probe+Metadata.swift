import Foundation
import Imaging
import TrigpointCore

extension Probe {
    /// Returns what the camera recorded and, if that has no local time, the moment at which it began.
    func metadata(lasting seconds: Double) -> (PictureMetadata, Timestamp?) {
        func apple(_ name: String) -> String? { tag("com.apple.quicktime.\(name)") }
        var metadata = PictureMetadata()
        if let place = (apple("location.ISO6709") ?? tag("location")).flatMap(ISO6709.init) {
            metadata.setPosition(latitude: place.latitude, longitude: place.longitude)
            if metadata.latitude != nil {
                metadata.setAltitude(place.altitude, isBelowSeaLevel: false)
                metadata.setAccuracy(apple("location.accuracy.horizontal").flatMap { Double($0) })
            }
        }
        metadata.setCamera(
            make: apple("make") ?? tag("com.android.manufacturer") ?? tag("make"),
            model: apple("model") ?? tag("com.android.model") ?? tag("model"))

        // Apple keeps this through trimming and export, which reset the container's own time.
        if let match = apple("creationdate")?.wholeMatch(of: /(.{19})(?:\.\d+)?(Z|[+-]\d\d:?\d\d)/),
            let local = LocalTime(String(match.1)), let offset = UTCOffset(basic: String(match.2))
        {
            (metadata.takenLocal, metadata.utcOffset) = (local.description, offset.description)
            return (metadata, nil)
        }
        // A camera without a clock writes 1904 or 1970.
        guard let written = tag("creation_time").flatMap({ Timestamp($0) }),
            LocalTime(written, at: .utc).date.year > 1990
        else { return (metadata, nil) }
        // Android writes the time when it closes the file.
        let start = tag("com.android.version") == nil ? written : written + .seconds(-Int(seconds))
        guard let offset = tag("com.samsung.android.utc_offset").flatMap(UTCOffset.init(basic:)) else {
            return (metadata, start)
        }
        (metadata.takenLocal, metadata.utcOffset) = (LocalTime(start, at: offset).description, offset.description)
        return (metadata, nil)
    }
}

/// A position such as `+51.5334-000.1255+026.756/`. The number of digits tells degrees from minutes and seconds.
struct ISO6709: Equatable {
    let latitude, longitude: Double
    let altitude: Double?

    init?(_ text: String) {
        guard let match = text.prefix(100).prefixMatch(of: /([+-][0-9.]+)([+-][0-9.]+)([+-][0-9.]+)?/),
            let latitude = Self.degrees(match.1, digits: 2), let longitude = Self.degrees(match.2, digits: 3)
        else { return nil }
        (self.latitude, self.longitude, altitude) = (latitude, longitude, match.3.flatMap { Double($0) })
    }

    private static func degrees(_ text: Substring, digits: Int) -> Double? {
        guard let signed = Double(text) else { return nil }
        let value = abs(signed)
        let (hundreds, rest) = ((value / 100).rounded(.down), value.truncatingRemainder(dividingBy: 100))
        let degrees: Double? =
            switch text.dropFirst().prefix(while: \.isNumber).count - digits {
            case ...0: value
            case 2: hundreds + rest / 60
            case 4: (hundreds / 100).rounded(.down) + hundreds.truncatingRemainder(dividingBy: 100) / 60 + rest / 3600
            default: nil
            }
        return degrees.map { signed < 0 ? -$0 : $0 }
    }
}

extension UTCOffset {
    /// Parses an offset that may lack its colon: `+0100`.
    fileprivate init?(basic text: String) {
        self.init(recorded: text.count == 5 ? "\(text.prefix(3)):\(text.suffix(2))" : text)
    }
}
