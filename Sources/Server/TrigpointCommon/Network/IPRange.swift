/// A CIDR range such as `10.0.0.0/8`, or a single address.
package struct IPRange: Hashable, Sendable {
    static let loopback = ["127.0.0.0/8", "::1"].compactMap(IPRange.init)
    /// Loopback and private addresses.
    package static let local =
        loopback + ["10.0.0.0/8", "172.16.0.0/12", "192.168.0.0/16", "fc00::/7"].compactMap(IPRange.init)
    static let unicast = ["0.0.0.0/0", "2000::/3"].compactMap(IPRange.init)
    /// The parts of `unicast` that are not on the public internet: the `local` ranges, and the link-local, shared,
    /// multicast, tunnel, test and documentation ranges.
    static let specialPurpose =
        local
        + [
            "0.0.0.0/8", "100.64.0.0/10", "169.254.0.0/16", "192.0.0.0/24", "192.0.2.0/24", "192.88.99.0/24",
            "198.18.0.0/15", "198.51.100.0/24", "203.0.113.0/24", "224.0.0.0/3", "2001::/23", "2001:db8::/32",
            "2002::/16", "3fff::/20",
        ].compactMap(IPRange.init)
    /// The NAT64 range. The last four bytes of its addresses are an IPv4 address.
    static let translatedIPv4 = ["64:ff9b::/96"].compactMap(IPRange.init)

    package let network: IPAddress
    package let mask: IPAddress

    package init?(_ text: String) {
        let parts = text.split(separator: "/", maxSplits: 1, omittingEmptySubsequences: false)
        guard let address = IPAddress(String(parts[0])), case let width = address.bytes.count * 8,
            let length = parts.count == 1 ? width : Int(parts[1]), (0...width).contains(length)
        else { return nil }
        mask = IPAddress(bytes: address.bytes.indices.map { ~(UInt8.max >> max(length - $0 * 8, 0)) })
        network = IPAddress(bytes: zip(address.bytes, mask.bytes).map { $0 & $1 })
    }

    func contains(_ address: IPAddress) -> Bool {
        address.bytes.count == mask.bytes.count && zip(address.bytes, mask.bytes).map { $0 & $1 } == network.bytes
    }
}

extension [IPRange] {
    package func contains(_ address: IPAddress) -> Bool { contains { $0.contains(address) } }
}
