import Foundation
import TrigpointAPI

extension CaptureRecord {
    /// Overrides the photo's metadata with what the device recorded. For a photo that was picked from the phone's
    /// files, only the method and the device's time apply.
    mutating func applyClaims(_ claims: CaptureClaims, in zone: TimeZone) {
        (method, deviceTime) = (claims.method, claims.deviceTime)
        guard method == .taken else { return }
        (tilt, fix, wasStill) = (claims.tilt, claims.fix, claims.wasStill)

        if let place = claims.position ?? fix?.position {
            (latitude, longitude, positionSource) = (place.latitude, place.longitude, claims.positionSource)
            accuracyM = fix?.accuracyM
            sampleCount = claims.position == nil ? nil : claims.sampleCount
        }
        if let fix, fix.altitude != nil { (altitude, altitudeDatum) = (fix.altitude, fix.altitudeDatum) }
        if claims.heading != nil {
            (heading, headingReference, headingSource) = (claims.heading, claims.headingReference, nil)
        }
        if let deviceTime {
            let offset = claims.utcOffset ?? zone.offset(at: deviceTime)
            (takenLocal, timeSource) = (LocalTime(deviceTime, at: offset), .device)
            (utcOffset, utcOffsetSource) = (offset, claims.utcOffset == nil ? .assumed : .recorded)
        }
    }

    mutating func noteBreaches(of rules: CaptureRules, isPositionManual: Bool) {
        brokenRules = rules.breaches(
            accuracy: accuracyM, wasStill: wasStill ?? false, sampleCount: sampleCount,
            isPositionManual: isPositionManual
        ).map { CaptureRule($0.rawValue) }
    }
}

extension ReceivedFix {
    var position: Coordinate? { Coordinate(latitude: latitude, longitude: longitude) }
}
