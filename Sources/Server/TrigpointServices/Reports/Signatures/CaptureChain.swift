import Cryptography
import Database
import TrigpointAPI

/// What a device's neighbouring captures tell about one of them. A number that never arrived is no fault: people delete
/// photos before they send any.
struct CaptureChain: Sendable {
    /// The phone's clock at the nearest earlier capture that has arrived.
    private(set) var earlierTime: Timestamp?
    /// Whether the capture directly before it is another than the one that it names.
    private(set) var isBroken = false
    /// When the nearest later capture arrived.
    private(set) var laterArrival: Timestamp?

    init(of photo: Photo, _ db: Connection) throws {
        guard let claims = photo.signature?.record.flatMap(CaptureClaims.init), let number = claims.number else {
            return
        }
        let isOfDevice: SQL = "device_id = (SELECT device_id FROM photos WHERE id = \(photo.id))"
        let earlier: String? = try db.value(
            "SELECT signed_record FROM photos WHERE \(isOfDevice) AND chain_number < \(number) ORDER BY chain_number DESC LIMIT 1"
        )
        if let earlier, let itsClaims = CaptureClaims(record: earlier) {
            earlierTime = itsClaims.deviceTime
            isBroken = itsClaims.number == number - 1 && claims.previous != SHA256Digest(of: earlier).description
        }
        laterArrival = try db.value(
            """
            SELECT (SELECT created_at FROM reports WHERE key = report_key) FROM photos
            WHERE \(isOfDevice) AND chain_number > \(number) ORDER BY chain_number LIMIT 1
            """)
    }
}
