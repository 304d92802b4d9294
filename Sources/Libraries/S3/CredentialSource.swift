import Foundation
import Synchronization
import SystemSupport

/// Where the key comes from: AWS's variables or else its credentials file, as in AWS's own tools.
///
/// The file is read for each request, because session tokens expire and another program renews them there.
final class CredentialSource: Sendable {
    private let file: (path: String, profile: String)?
    private let last: Mutex<Credentials>

    init(environment: [String: String]) throws(BucketAddress.Invalid) {
        if let fixed = Credentials(environment: environment) {
            file = nil
            last = Mutex(fixed)
            return
        }
        let given = environment.filter { !$0.value.isEmpty }
        let path = given["AWS_SHARED_CREDENTIALS_FILE"] ?? (given["HOME"] ?? "~") + "/.aws/credentials"
        let profile = given["AWS_PROFILE"] ?? "default"
        // Half a key in the variables is a mistake, which another key from the file would hide.
        guard given["AWS_ACCESS_KEY_ID"] == nil, given["AWS_SECRET_ACCESS_KEY"] == nil,
            let first = Self.read(path, profile)
        else {
            throw BucketAddress.Invalid(
                description:
                    "needs a key: set AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY, or put both under [\(profile)] in \(path), saved as UTF-8"
            )
        }
        file = (path, profile)
        last = Mutex(first)
    }

    var isRenewable: Bool { file != nil }

    /// Returns the file's present key. While the file has none, as when it is being rewritten, the last one serves.
    func current() async throws -> Credentials {
        if let (path, profile) = file, let fresh = try await onDiskThread({ Self.read(path, profile) }) {
            last.withLock { $0 = fresh }
            return fresh
        }
        return last.withLock { $0 }
    }

    private static func read(_ path: String, _ profile: String) -> Credentials? {
        (try? File(reading: path).read(upTo: 256_000)).flatMap {
            Credentials(file: String(decoding: $0, as: UTF8.self), profile: profile)
        }
    }
}
