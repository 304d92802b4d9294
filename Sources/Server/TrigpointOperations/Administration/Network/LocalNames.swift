import Certificates
import Foundation
import TrigpointCommon
import TrigpointServices

/// The server's host names and addresses on the local network.
struct LocalNames: Sendable {
    /// The host shown to users. A name is preferred to an IP address, which the router may reassign.
    let preferred: String
    /// Private addresses at which the server listens, apart from loopback.
    let addresses: [IPAddress]
    let isChosenByOperator: Bool

    init(options: ServerOptions) {
        let listening = IPAddress(options.host)
        let isEverywhere = listening?.bytes.allSatisfy { $0 == 0 } ?? false
        let candidates = isEverywhere ? interfaceAddresses() : [listening].compactMap(\.self)
        addresses = candidates.filter { $0.isLocal && !$0.isLoopback }
        let chosen = options.publicURL?.host?.lowercased()
        isChosenByOperator = chosen != nil
        preferred = chosen ?? multicastName() ?? addresses.first?.description ?? "localhost"
    }

    /// The names that the server's certificate must cover.
    var all: [ServerName] {
        let others = ["localhost", "127.0.0.1", "::1"] + addresses.map(\.description)
        return ([preferred] + others.filter { $0 != preferred }).map(ServerName.init)
    }

    /// The authority's name constraints: the only names and address ranges for which it may issue certificates.
    var permitted: [ServerName] {
        let usual = ["local", "localhost"]
        let isUsual = IPAddress(preferred) != nil || usual.contains { ".\(preferred)".hasSuffix(".\($0)") }
        return (usual + (isUsual ? [] : [preferred])).map(ServerName.host)
            + IPRange.local.map { .address("\($0.network)/\($0.mask)") }
    }
}

extension ServerName {
    init(_ text: String) { self = IPAddress(text).map { .address($0.description) } ?? .host(text) }
}

/// Returns `HOSTNAME.local`, the mDNS name that Avahi announces.
private func multicastName() -> String? {
    var name = [UInt8](repeating: 0, count: 256)
    guard gethostname(&name, 255) == 0 else { return nil }
    let label = String(decoding: name.prefix { $0 != 0 && $0 != UInt8(ascii: ".") }, as: UTF8.self).lowercased()
    return label != "localhost" && label.wholeMatch(of: /[a-z0-9][a-z0-9-]*/) != nil ? "\(label).local" : nil
}

/// Returns the network interfaces' IPv4 addresses. IPv6 addresses are left out because they can change daily.
private func interfaceAddresses() -> [IPAddress] {
    var list: UnsafeMutablePointer<ifaddrs>?
    guard getifaddrs(&list) == 0, let first = list else { return [] }
    defer { freeifaddrs(list) }
    return sequence(first: first, next: \.pointee.ifa_next).compactMap { interface in
        guard let address = interface.pointee.ifa_addr, address.pointee.sa_family == AF_INET else { return nil }
        let number = UnsafeRawPointer(address).loadUnaligned(as: sockaddr_in.self).sin_addr
        return IPAddress(bytes: withUnsafeBytes(of: number) { Array($0) })
    }
}
