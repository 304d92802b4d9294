import Foundation

/// Formats a date for an HTTP header: `Sun, 06 Nov 1994 08:49:37 GMT`.
public func httpDate(_ date: Date) -> String {
    var seconds = time_t(date.timeIntervalSince1970)
    var parts = tm()
    gmtime_r(&seconds, &parts)
    // The names are English, because the process never leaves the C locale.
    return String(unsafeUninitializedCapacity: 64) { text in
        text.withMemoryRebound(to: CChar.self) { text in
            text.baseAddress.map { strftime($0, text.count, "%a, %d %b %Y %H:%M:%S GMT", &parts) } ?? 0
        }
    }
}
