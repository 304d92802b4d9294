import Foundation

package struct IPAddress: Hashable, Sendable, LosslessStringConvertible {
    private static let mappedIPv4Prefix = [UInt8](repeating: 0, count: 10) + [255, 255]

    /// Four or sixteen.
    package let bytes: [UInt8]

    package init(bytes: [UInt8]) { self.bytes = bytes }

    /// An IPv4 address is the same however it is written: a socket for both kinds reports it as `::ffff:10.0.0.1`.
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
    /// Whether it cannot belong to a site on the internet.
    package var isLocal: Bool { IPRange.local.contains(self) }

    /// Whether it is an ordinary address on the internet. One that stands for an IPv4 address is judged as that.
    package var isPublic: Bool {
        if bytes.starts(with: Self.mappedIPv4Prefix) || IPRange.translatedIPv4.contains(self) {
            return IPAddress(bytes: Array(bytes.suffix(4))).isPublic
        }
        return IPRange.unicast.contains(self) && !IPRange.specialPurpose.contains(self)
    }
}
