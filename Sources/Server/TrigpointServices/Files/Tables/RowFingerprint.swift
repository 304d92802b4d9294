import Database
import Foundation

/// A short hash of each value that a row of a file had when it was imported.
///
/// Comparing two shows which values the file has changed since, so that an update leaves people's own edits alone.
/// It is stored, so the hashing must never change.
package struct RowFingerprint: Sendable, Equatable, DatabaseValueConvertible {
    /// Names a value. Numbers below 16 are for built-in ones, and fields' keys are hashed to the rest.
    package struct Slot: Equatable, Sendable {
        fileprivate let number: UInt64

        fileprivate init(number: UInt64) { self.number = number }
        package init(builtIn number: UInt8) { self.number = UInt64(number) }
        package init(field key: String) { number = 16 + key.stableHash % 65_520 }
    }

    private static let entryBytes = 6

    /// Each has its slot's number above 32 bits of the value's hash. An empty value has no entry.
    private var entries: [UInt64] = []

    package init(capacity: Int = 0) { entries.reserveCapacity(capacity) }

    package mutating func add(_ value: String?, in slot: Slot) {
        guard let value, !value.isEmpty else { return }
        let entry = Self.entry(value, in: slot)
        entries.insert(entry, at: entries.firstIndex { $0 > entry } ?? entries.count)
    }

    package func has(_ value: String, in slot: Slot) -> Bool { entries.contains(Self.entry(value, in: slot)) }

    /// Whether it has each of the other's values, apart from the one in `slot`.
    func includes(_ other: Self, apartFrom slot: Slot) -> Bool {
        other.entries.allSatisfy { $0 >> 32 == slot.number || entries.contains($0) }
    }

    /// Whether a value that both have differs, apart from those in `slots`.
    package func contradicts(_ other: Self, apartFrom slots: [Slot]) -> Bool {
        entries.contains { own in
            !slots.contains(Slot(number: own >> 32)) && !other.entries.contains(own)
                && other.entries.contains { $0 >> 32 == own >> 32 }
        }
    }

    /// Returns a number that is equal for fingerprints with the same two built-in values.
    package func key(of one: Slot, _ other: Slot) -> Int64 {
        Int64(bitPattern: (entry(in: one) ?? 0) << 32 | (entry(in: other) ?? 0) & 0xFFFF_FFFF)
    }

    /// Whether a built-in value differs, or only one of the two has it.
    package func differs(from other: Self, in slot: Slot) -> Bool { entry(in: slot) != other.entry(in: slot) }

    /// Whether a built-in value is the same, or nil unless both have it.
    package func agrees(with other: Self, in slot: Slot) -> Bool? {
        entry(in: slot).flatMap { own in other.entry(in: slot).map { $0 == own } }
    }

    package var databaseValue: DatabaseValue { .text(text) }

    /// The stored form.
    package var text: String {
        var bytes = [UInt8]()
        bytes.reserveCapacity(entries.count * Self.entryBytes)
        for entry in entries {
            for index in (0..<Self.entryBytes).reversed() {
                bytes.append(UInt8(truncatingIfNeeded: entry >> (8 * index)))
            }
        }
        return Data(bytes).base64EncodedString()
    }

    package init?(databaseValue: DatabaseValue) {
        guard case .text(let text) = databaseValue, let bytes = Data(base64Encoded: text).map(Array.init) else {
            return nil
        }
        entries = stride(from: 0, to: bytes.count, by: Self.entryBytes).map {
            bytes[$0...].prefix(Self.entryBytes).reduce(0) { $0 << 8 | UInt64($1) }
        }
    }

    private func entry(in slot: Slot) -> UInt64? { entries.first { $0 >> 32 == slot.number } }

    private static func entry(_ value: String, in slot: Slot) -> UInt64 { slot.number << 32 | value.stableHash >> 32 }
}

extension String {
    /// The 64-bit FNV-1a hash, mixed so that its upper bits serve alone. Unlike `hashValue`, it can be stored.
    package var stableHash: UInt64 {
        var (text, hash) = (self, 0xCBF2_9CE4_8422_2325 as UInt64)
        text.withUTF8 { for byte in $0 { hash = (hash ^ UInt64(byte)) &* 0x100_0000_01B3 } }
        return (hash ^ hash >> 32) &* 0x9E37_79B9_7F4A_7C15
    }

    /// `stableHash` as an integer that a database can hold.
    package var storedHash: Int64 { Int64(bitPattern: stableHash) }
}
