import Foundation

/// The address of a bucket, or of a folder in one, with its credentials.
public struct BucketAddress: Sendable, CustomStringConvertible {
    public struct Invalid: Error, CustomStringConvertible {
        public let description: String
    }

    let endpoint, name, region: String
    /// The prefix of every key. It is empty or ends with a slash.
    let prefix: String
    let credentials: CredentialSource

    /// Reads `s3://BUCKET/FOLDER?endpoint=URL&region=NAME`, and AWS's usual variables for the rest.
    public init(url: String, environment: [String: String]) throws(Invalid) {
        guard let parts = URLComponents(string: url), parts.scheme == "s3", let name = parts.host, parts.user == nil,
            parts.port == nil, !name.isEmpty,
            (name + parts.path).allSatisfy({ $0.isASCII && ($0.isLetter || $0.isNumber || "/._-".contains($0)) }),
            !parts.path.split(separator: "/").contains(where: { $0 == "." || $0 == ".." })
        else { throw Invalid(description: "must be s3://BUCKET or s3://BUCKET/FOLDER, in letters, digits and ._-") }
        let query = Dictionary((parts.queryItems ?? []).map { ($0.name, $0.value ?? "") }) { $1 }
        if let unknown = query.keys.first(where: { !["endpoint", "region"].contains($0) }) {
            throw Invalid(description: "takes endpoint and region, but not \(unknown)")
        }
        func setting(_ key: String, _ variables: String...) -> String? {
            ([query[key]] + variables.map { environment[$0] }).compactMap(\.self).first { !$0.isEmpty }
        }
        guard let service = setting("endpoint", "AWS_ENDPOINT_URL_S3", "AWS_ENDPOINT_URL").flatMap(URLComponents.init),
            let scheme = service.scheme, ["http", "https"].contains(scheme), let host = service.encodedHost,
            !host.isEmpty, service.user == nil, ["", "/"].contains(service.path)
        else {
            throw Invalid(
                description: "needs the service's address: add ?endpoint=https://HOST, or set AWS_ENDPOINT_URL")
        }
        credentials = try CredentialSource(environment: environment)
        endpoint = "\(scheme)://\(host)" + (service.port.map { ":\($0)" } ?? "")
        region = setting("region", "AWS_REGION", "AWS_DEFAULT_REGION") ?? "us-east-1"
        prefix = parts.path.split(separator: "/").map { "\($0)/" }.joined()
        self.name = name
    }

    public var description: String { "s3://\(name)/\(prefix)" }
}
