import CMicrohttpd
import Foundation

/// Keeps libmicrohttpd from parsing a query that does not fit in its memory.
///
/// The library makes a record for each parameter in the connection's fixed memory. If that runs out, version 0.9.75 neither
/// answers nor closes the connection, and it has no option for a limit.
enum QueryLimit {
    /// Sees each request's target before it is parsed. It empties a query that is too long, which the library parses
    /// from the same buffer, and then marks the request by giving it the daemon's context as its own.
    static let check: target_callback = { context, target, _ in
        guard let target, let mark = strchr(target, Int32(UInt8(ascii: "?"))) else { return nil }
        let query = UnsafeRawBufferPointer(start: mark, count: strlen(mark))
        let count = query.count { $0 == UInt8(ascii: "&") } + 1
        guard count > Request.maxQueryParameters || strlen(target) > Request.maxAddressBytes else { return nil }
        mark[1] = 0
        return context
    }
}
