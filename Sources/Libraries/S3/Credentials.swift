import Foundation

/// An access key, with the session token of a temporary one.
struct Credentials: Sendable, Equatable {
    let keyID, secret: String
    let sessionToken: String?
}

extension Credentials {
    /// Reads AWS's variables. Fails unless they hold a key.
    init?(environment: [String: String]) {
        self.init { environment[$0.uppercased()] }
    }

    /// Reads a profile in AWS's shared credentials file. Fails unless it holds a key.
    init?(file text: String, profile: String) {
        var (values, isInProfile) = ([String: String](), false)
        for line in text.trimmingPrefix("\u{FEFF}").split(whereSeparator: \.isNewline) {
            let line = line.trimmingCharacters(in: .whitespaces)
            if line.hasPrefix("[") {
                isInProfile = line.dropFirst().prefix { $0 != "]" }.trimmingCharacters(in: .whitespaces) == profile
            } else if isInProfile, let sign = line.firstIndex(where: { $0 == "=" || $0 == ":" }) {
                // No key has a space, so whatever follows one is a comment.
                let value = line[sign...].dropFirst().split(whereSeparator: \.isWhitespace).first ?? ""
                values[line[..<sign].trimmingCharacters(in: .whitespaces).lowercased()] =
                    value.trimmingCharacters(in: ["\"", "'"])
            }
        }
        self.init { values[$0] }
        // The values go into headers.
        guard "\(keyID)\(secret)\(sessionToken ?? "")".utf8.allSatisfy({ $0 > 0x20 && $0 < 0x7F }) else { return nil }
    }

    private init?(_ lookUp: (_ name: String) -> String?) {
        func value(_ name: String) -> String? { lookUp(name).flatMap { $0.isEmpty ? nil : $0 } }
        guard let keyID = value("aws_access_key_id"), let secret = value("aws_secret_access_key") else { return nil }
        self.init(keyID: keyID, secret: secret, sessionToken: value("aws_session_token"))
    }
}
