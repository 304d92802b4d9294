import Cryptography
import Formats
import Foundation
import TrigpointAPI

/// The values parsed from a `DeviceCapture`'s JSON. A value that is out of range or unreadable is left out.
struct CaptureClaims: Sendable {
    private static let maxDepth = 16
    private static let altitudes = -20_000.0...100_000.0

    let sha256: SHA256Digest?
    let projectID: Project.ID?
    let authorID: User.ID?
    let method: CaptureMethod?
    let deviceTime: Timestamp?
    let utcOffset: UTCOffset?
    let position: Coordinate?
    let positionSource: Source
    let fix: ReceivedFix?
    let sampleCount: Int?
    let wasStill: Bool?
    let heading: Double?
    let headingReference: HeadingReference?
    let tilt: Double?
    let timeToken: String?
    let elapsedS: Double?
    let number: Int?
    let previous: String?

    /// Returns nil unless the text is a JSON object.
    init?(record: String) {
        // A zero byte would make the decoder read UTF-16, which could bypass the depth check.
        guard !record.utf8.contains(0), !isJSONNested(record.utf8, deeperThan: Self.maxDepth),
            let claims = try? JSONDecoder().decode(Self.self, from: Data(record.utf8))
        else { return nil }
        self = claims
    }
}

extension CaptureClaims: Decodable {
    init(from decoder: any Decoder) throws {
        let values = try decoder.container(keyedBy: DeviceCapture.CodingKeys.self)
        sha256 = values.validValue(.sha256, as: String.self).flatMap { SHA256Digest($0) }
        projectID = values.validValue(.projectID)
        authorID = values.validValue(.authorID)
        method = values.validValue(.method, among: [.taken, .picked])
        deviceTime = values.validValue(.deviceTime)
        utcOffset = values.validValue(.utcOffset)
        position = values.position(.latitude, .longitude)
        positionSource = values.validValue(.positionSource, among: [.device, .receiver]) ?? .device
        fix = (try? values.nestedContainer(keyedBy: ReceivedFix.CodingKeys.self, forKey: .fix)).flatMap(Self.fix)
        sampleCount = values.validValue(.sampleCount, in: CaptureRules.sampleCounts)
        wasStill = values.validValue(.wasStill)
        heading = values.validValue(.heading, in: 0.0...360.0)?.truncatingRemainder(dividingBy: 360)
        headingReference = values.validValue(.headingReference, among: [.trueNorth, .magneticNorth])
        tilt = values.validValue(.tilt, in: 0.0...180.0)
        timeToken = values.validValue(.timeToken)
        elapsedS = values.validValue(.elapsedS, in: 0.0...1e9)
        number = values.validValue(.number, in: 1...1_000_000_000)
        previous = values.validValue(.previous)
    }

    private static func fix(in values: KeyedDecodingContainer<ReceivedFix.CodingKeys>) -> ReceivedFix? {
        guard let position = values.position(.latitude, .longitude), let time: Timestamp = values.validValue(.time),
            let accuracy = values.validValue(.accuracyM, in: 0...(Earth.meanRadius * .pi))
        else { return nil }
        let altitude = values.validValue(.altitude, in: altitudes)
        var fix = ReceivedFix(
            latitude: position.latitude, longitude: position.longitude, accuracyM: accuracy, altitude: altitude,
            altitudeDatum: altitude == nil ? nil : values.validValue(.altitudeDatum, among: [.seaLevel, .ellipsoid]),
            time: time)
        fix.ageS = values.validValue(.ageS, in: 0.0...3600)
        fix.quality = values.validValue(.quality).flatMap(ReceiverFix.Quality.init)?.rawValue
        fix.satellitesUsed = values.validValue(.satellitesUsed, in: 0...255)
        fix.hdop = values.validValue(.hdop, in: 0.0...1000)
        fix.satellitesHeard = values.validValue(.satellitesHeard, as: [String: Int].self)?.filter {
            Constellation(rawValue: $0.key) != nil && (0...255).contains($0.value)
        }
        return fix
    }
}

extension KeyedDecodingContainer {
    fileprivate func validValue<Value: Decodable>(_ key: Key, as type: Value.Type = Value.self) -> Value? {
        try? decode(type, forKey: key)
    }

    fileprivate func validValue<Value: Decodable>(_ key: Key, in range: ClosedRange<Value>) -> Value? {
        validValue(key, as: Value.self).flatMap { range.contains($0) ? $0 : nil }
    }

    fileprivate func validValue<Words>(_ key: Key, among known: [Keyword<Words>]) -> Keyword<Words>? {
        validValue(key, as: Keyword<Words>.self).flatMap { known.contains($0) ? $0 : nil }
    }

    fileprivate func position(_ latitude: Key, _ longitude: Key) -> Coordinate? {
        guard let latitude: Double = validValue(latitude), let longitude: Double = validValue(longitude) else {
            return nil
        }
        return Coordinate(latitude: latitude, longitude: longitude)
    }
}
