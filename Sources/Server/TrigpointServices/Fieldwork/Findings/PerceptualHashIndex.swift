import Cryptography
import Database
import Imaging
import TrigpointStore

/// Finds the pictures that look like one, without going through them all.
///
/// Two likenesses that differ in at most 7 bits differ in at most 1 bit of one of their quarters.
extension PerceptualHash {
    static let maxDistance = 7

    /// Each quarter with its place, as one number.
    fileprivate var quarters: [Int] { (0..<4).map { $0 << 16 | Int(bits >> UInt64($0 * 16) & 0xFFFF) } }
}

extension Connection {
    var perceptualHashes: PerceptualHashQueries { PerceptualHashQueries(db: self) }
}

/// The queries for finding pictures that look alike.
struct PerceptualHashQueries {
    let db: Connection

    func hasMeasured(_ hash: SHA256Digest) throws -> Bool {
        try db.exists("SELECT 1 FROM likenesses WHERE sha256 = \(hash)")
    }

    func find(of hash: SHA256Digest) throws -> PerceptualHash? {
        try db.value("SELECT bits FROM likenesses WHERE sha256 = \(hash)").map {
            PerceptualHash(bits: UInt64(bitPattern: $0))
        }
    }

    func insert(_ perceptualHash: PerceptualHash?, of hash: SHA256Digest) throws {
        let bits = perceptualHash.map { Int64(bitPattern: $0.bits) }
        guard try db.run("INSERT INTO likenesses (sha256, bits) VALUES (\(hash), \(bits)) ON CONFLICT DO NOTHING") == 1
        else { return }
        for code in perceptualHash?.quarters ?? [] {
            try db.run("INSERT INTO likeness_quarters (code, sha256, bits) VALUES (\(code), \(hash), \(bits))")
        }
    }

    /// The nearest first, in any project.
    func originals(like perceptualHash: PerceptualHash) throws -> [SHA256Digest] {
        let codes = perceptualHash.quarters.flatMap { code in [code] + (0..<16).map { code ^ 1 << $0 } }
        return try db.rows("SELECT DISTINCT sha256, bits FROM likeness_quarters WHERE code IN \(list: codes)") { row in
            try (
                hash: row.next(SHA256Digest.self),
                distance: PerceptualHash(bits: UInt64(bitPattern: row.next())).distance(to: perceptualHash)
            )
        }
        .filter { $0.distance <= PerceptualHash.maxDistance }.sorted { $0.distance < $1.distance }.map(\.hash)
    }
}
