import Foundation
import HTTPServer
import TrigpointAPI

/// Scheme, host and port, as a browser writes them in the `Origin` header.
func origin(scheme: String, host: String, port: Int?) -> String {
    let port = port.flatMap { $0 == (scheme == "https" ? 443 : 80) ? nil : ":\($0)" } ?? ""
    return "\(scheme)://\(host.contains(":") ? "[\(host)]" : host)\(port)"
}

extension URL {
    var origin: String {
        TrigpointServer.origin(scheme: scheme?.lowercased() ?? "http", host: host?.lowercased() ?? "", port: port)
    }

    var isLoopback: Bool {
        let host = host?.lowercased() ?? ""
        return ".\(host)".hasSuffix(".localhost") || IPAddress(host)?.isLoopback == true
    }

    /// Whether browsers let a page here use the camera and the position.
    var isSecureContext: Bool { scheme == "https" || isLoopback }
}

extension Response {
    /// Lets web maps on other sites read it. They get what a stranger gets.
    var forAnyOrigin: Response {
        var response = self
        response.headers["Access-Control-Allow-Origin"] = "*"
        return response
    }
}

/// Anything else would let a crafted link send people to another site straight after they sign in.
func pathOnThisSite(_ path: String?) -> String {
    let address = /(\/[A-Za-z0-9_-]+)+(\?[A-Za-z0-9_.~,%=&-]*)?/.matchingSemantics(.unicodeScalar)
    guard let path, path.wholeMatch(of: address) != nil else { return Pages.home.filled() }
    return path
}
