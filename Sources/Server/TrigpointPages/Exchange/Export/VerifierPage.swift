import Foundation
import HTTPServer
import TrigpointAPI
import TrigpointCommon

extension Pages {
    package static let verifier: PathTemplate = "/verify"
    package static let savedVerifier: PathTemplate = "/verify/trigpoint-verifier.html"
}

extension PageRoutes {
    /// Serves the one file that checks evidence bundles in the browser. It has its own security policy, for when it is
    /// saved.
    mutating func addVerifierPage() {
        for (path, disposition) in [(Pages.verifier, "inline"), (Pages.savedVerifier, "attachment")] {
            addPage(.get, path) { context in
                guard let page = context.layout.assets.content(of: "verifier.html") else {
                    throw Problem.notFound("There is no such file.")
                }
                let headers: Headers = [
                    "Content-Type": "text/html; charset=utf-8", "Content-Disposition": disposition,
                    "Content-Security-Policy": "frame-ancestors 'none'",
                ]
                return Response(headers: headers, body: .data(page))
            }
        }
    }
}
