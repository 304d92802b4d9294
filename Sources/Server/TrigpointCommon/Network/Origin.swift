import Foundation
import TrigpointAPI

/// Returns the scheme, host and port as a browser writes them in the `Origin` header.
package func originOf(scheme: String, host: String, port: Int?) -> String {
    let port = port.flatMap { $0 == (scheme == "https" ? 443 : 80) ? nil : ":\($0)" } ?? ""
    return "\(scheme)://\(host.contains(":") ? "[\(host)]" : host)\(port)"
}

extension URL {
    package var origin: String {
        originOf(scheme: scheme?.lowercased() ?? "http", host: host?.lowercased() ?? "", port: port)
    }

    package var isLoopback: Bool {
        let host = host?.lowercased() ?? ""
        return ".\(host)".hasSuffix(".localhost") || IPAddress(host)?.isLoopback == true
    }

    /// Whether browsers allow a page at this URL to use the camera and geolocation.
    package var isSecureContext: Bool { scheme == "https" || isLoopback }
}

/// Returns `path` if it is a plain path on this site, and otherwise the home page's path.
/// This prevents an open redirect, in which a crafted link sends people to another site after they sign in.
package func safeRedirectPath(_ path: String?) -> String {
    let address = /(\/[A-Za-z0-9_-]+)+(\?[A-Za-z0-9_.~,%=&-]*)?/.matchingSemantics(.unicodeScalar)
    guard let path, path.wholeMatch(of: address) != nil else { return Pages.home.filled() }
    return path
}
