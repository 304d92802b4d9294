import Foundation
import SystemSupport

/// How often a parent looks at its child's memory, in milliseconds. A decoder can fill some 20 MB in that time.
public let memoryCheckInterval = 10

/// The resident bytes that a process has allocated. Mapped files do not count, because the system can drop them.
public func allocatedBytes(ofProcess id: pid_t) -> Int {
    let text = (try? File(reading: "/proc/\(id)/statm").read(upTo: 200)) ?? []
    let pages = text.split(separator: UInt8(ascii: " ")).compactMap { Int(String(decoding: $0, as: UTF8.self)) }
    return pages.count > 2 ? (pages[1] - pages[2]) * Int(getpagesize()) : 0
}
