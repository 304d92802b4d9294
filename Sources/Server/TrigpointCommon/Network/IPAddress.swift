import Foundation

package struct IPAddress: Hashable, Sendable, LosslessStringConvertible {
    private static let mappedIPv4Prefix = [UInt8](repeating: 0, count: 10) + [255, 255]

    /// The address in network byte order: 4 bytes for IPv4, 16 for IPv6.
    package let bytes: [UInt8]

    package init(bytes: [UInt8]) { self.bytes = bytes }

    /// Parses an address. An IPv4-mapped one such as `::ffff:10.0.0.1`, which dual-stack sockets report, becomes IPv4.
    package init?(_ text: String) {
        var parsed = [UInt8](repeating: 0, count: 16)
        if inet_pton(AF_INET, text, &parsed) == 1 {
            bytes = Array(parsed.prefix(4))
        } else if inet_pton(AF_INET6, text, &parsed) == 1 {
            bytes = parsed.starts(with: Self.mappedIPv4Prefix) ? Array(parsed.suffix(4)) : parsed
        } else {
            return nil
        }
    }

    package var description: String {
        var text = [CChar](repeating: 0, count: Int(INET6_ADDRSTRLEN))
        inet_ntop(bytes.count == 4 ? AF_INET : AF_INET6, bytes, &text, socklen_t(INET6_ADDRSTRLEN))
        return String(decoding: text.prefix { $0 != 0 }.map { UInt8(truncatingIfNeeded: $0) }, as: UTF8.self)
    }

    package var isLoopback: Bool { IPRange.loopback.contains(self) }
    /// Whether this is a loopback or private address.
    package var isLocal: Bool { IPRange.local.contains(self) }

    /// Whether this is an ordinary internet address. IPv4-mapped and NAT64 addresses are judged by their IPv4 part.
    package var isPublic: Bool {
        if bytes.starts(with: Self.mappedIPv4Prefix) || IPRange.translatedIPv4.contains(self) {
            return IPAddress(bytes: Array(bytes.suffix(4))).isPublic
        }
        return IPRange.unicast.contains(self) && !IPRange.specialPurpose.contains(self)
    }
}
