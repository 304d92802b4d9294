import Cryptography
import Foundation
import HTTPServer

extension Request {
    package var bearerToken: Secret? {
        guard let value = headers["Authorization"], value.prefix(7).lowercased() == "bearer " else { return nil }
        return Secret(presented: value.dropFirst(7).trimmingCharacters(in: .whitespaces))
    }
}
