import Cryptography
import Database
import Imaging
import TrigpointStore

/// Supports finding similar pictures without a full scan.
///
/// If two hashes differ in at most 7 bits, then one of their four 16-bit quarters differs in at most 1 bit. So the
/// index stores quarters, and a search looks up each quarter and its 16 one-bit variants.
extension PerceptualHash {
    static let maxDistance = 7

    /// The four index keys. Each combines a quarter's number (0 to 3) with its 16 bits.
    fileprivate var quarters: [Int] { (0..<4).map { $0 << 16 | Int(bits >> UInt64($0 * 16) & 0xFFFF) } }
}

extension Connection {
    var perceptualHashes: PerceptualHashQueries { PerceptualHashQueries(db: self) }
}

/// The queries for finding pictures that look alike.
struct PerceptualHashQueries {
    let db: Connection

    func isIndexed(_ hash: SHA256Digest) throws -> Bool {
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

    /// Returns the digests of similar originals in all projects, the most similar first.
    func originals(like perceptualHash: PerceptualHash) throws -> [SHA256Digest] {
        let codes = perceptualHash.quarters.flatMap { code in [code] + (0..<16).map { code ^ 1 << $0 } }
        let candidates: [(hash: SHA256Digest, distance: Int)] = try db.rows(
            "SELECT DISTINCT sha256, bits FROM likeness_quarters WHERE code IN \(list: codes)"
        ) { row in
            let other = PerceptualHash(bits: UInt64(bitPattern: try row["bits", as: Int64.self]))
            return (hash: try row["sha256", as: SHA256Digest.self], distance: other.distance(to: perceptualHash))
        }
        return candidates.filter { $0.distance <= PerceptualHash.maxDistance }
            .sorted { $0.distance < $1.distance }.map(\.hash)
    }
}
