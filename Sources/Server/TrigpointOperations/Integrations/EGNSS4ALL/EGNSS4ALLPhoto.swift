import Cryptography
import Formats
import TrigpointAPI
import TrigpointCommon
import TrigpointServices
import TrigpointStore

/// A photo as the apps send it. Android's list of nearby networks is personal data, and is ignored.
struct EGNSS4ALLPhoto: Decodable, Sendable {
    /// The salt is the same in every copy of the apps, so the digest does not prove authenticity.
    private static let salt = "bfb576892e43b763731a1596c428987893b2e76ce1be10f733"

    /// The file, in base64.
    let photo: String
    let created, digest, note: String?
    private let lat, lng, altitude, accuracy, heading, tilt, centroidLat, centroidLng: Double?
    private let deviceManufacture, deviceModel, provider, sentences: String?
    private let validated: Bool?
    private let osnmaValidated, validatedSats: Double?

    private enum CodingKeys: String, CodingKey {
        case photo, created, digest, note, lat, lng, altitude, accuracy, centroidLat, centroidLng, deviceManufacture,
            deviceModel
        case provider, validated, osnmaValidated, validatedSats
        case heading = "photo_heading"
        case tilt = "photo_angle"
        case sentences = "NMEAMessage"
    }

    static func digest(of file: SHA256Digest, created: String, user: String) -> String {
        SHA256Digest(of: [salt, file.description, created, user].joined(separator: "_")).description
    }

    /// Returns the JSON record of a `DeviceCapture`. Values specific to these apps go under `egnss4all`.
    func record(of file: SHA256Digest, from call: EGNSS4ALLCall) throws -> String {
        // A phone with a non-Gregorian calendar sends a year that is centuries off. Keep the photo and drop the time.
        let now = call.store.clock()
        let time = (try? call.form.time(created, called: "created", in: call.project)).flatMap {
            $0.milliseconds >= 0 && $0 < now + .days(20 * 365) ? $0 : nil
        }
        let (place, centroid) = (Self.position(lat, lng), Self.position(centroidLat, centroidLng))
        let fix: JSON = [
            "latitude": place.map { .number($0.latitude) }, "longitude": place.map { .number($0.longitude) },
            "accuracy_m": accuracy.map(JSON.number), "altitude": altitude.map(JSON.number),
            "altitude_datum": call.form.isAndroid ? "ellipsoid" : "sea_level", "time": JSON(time?.description),
        ]
        let texts = [
            "created": created, "digest": digest, "make": deviceManufacture, "model": deviceModel, "provider": provider,
        ]
        let claims: JSON = [
            "user_id": .string(call.userNumber), "nmea": sentences.map { .string($0.asLine(maxLength: 2000)) },
            "osnma_validated": (validated ?? osnmaValidated.map { $0 != 0 }).map(JSON.bool),
            "validated_satellites": validatedSats.map(JSON.number),
        ]
        let record: JSON = [
            "version": .number(1), "sha256": .string(file.description),
            "project_id": .string(call.project.id.description),
            "author_id": .string(call.user.id.description), "method": "taken", "device_time": JSON(time?.description),
            "latitude": (centroid ?? place).map { .number($0.latitude) },
            "longitude": (centroid ?? place).map { .number($0.longitude) },
            "fix": fix, "heading": heading.map(JSON.number), "heading_reference": "magnetic_north",
            "tilt": tilt.map(JSON.number),
            "egnss4all": .object(
                claims.members.merging(texts.compactMapValues { $0.map { .string($0.asLine(maxLength: 200)) } }) { $1 }),
        ]
        return String(decoding: try record.jsonBytes(), as: UTF8.self)
    }

    /// Returns the position, or nil for 0, 0, which the apps send when they have none.
    private static func position(_ latitude: Double?, _ longitude: Double?) -> Coordinate? {
        guard let latitude, let longitude, latitude != 0 || longitude != 0 else { return nil }
        return Coordinate(latitude: latitude, longitude: longitude)
    }
}
