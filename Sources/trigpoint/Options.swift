import CommandLineSupport
import Foundation
import TrigpointAPI

// What several commands share.
extension Option {
    static let data = Option("data", value: "DIR", "The server's data. It is created if missing.", default: "./data")
        .orVariable()
    static let publicURL = Option(
        "public-url", value: "URL", "The address that people use to reach the server."
    ).orVariable()
    static let passwordStdin = Option("password-stdin", "Read the password from the first line of standard input.")

    func orVariable() -> Option { orVariable(prefix: "TRIGPOINT") }
}

extension Invocation {
    func dataFolder() throws -> String {
        try value(.data, mustBe: "a folder") { $0.isEmpty ? nil : $0 } ?? ""
    }

    func parsed<Value: ParameterValue>(_ option: Option) throws(UsageError) -> Value? {
        try value(option, mustBe: Value.expectation) { Value($0) }
    }

    /// An empty value counts as none.
    func address(_ option: Option) throws -> URL? {
        guard self[option]?.isEmpty == false else { return nil }
        return try value(option, mustBe: "an address such as https://photos.example.org") { text in
            guard let url = URL(string: text), ["http", "https"].contains(url.scheme?.lowercased()),
                url.host?.isEmpty == false, url.user == nil, url.query == nil, url.fragment == nil
            else { return nil }
            return url
        }
    }

    /// Never from an argument, which other users of the machine could read.
    func password() throws -> String {
        guard isSet(.passwordStdin) || Terminal.isInteractive else {
            throw usageError("there is no terminal to ask for the password on; pipe it in with --password-stdin")
        }
        guard let password = isSet(.passwordStdin) ? readLine() : Terminal.askSecretly("Password: "), !password.isEmpty
        else { throw Failure("no password was given") }
        return password
    }

    /// Trigpoint's folder under one of the XDG base directories. Nil when there is no home.
    func userFolder(_ variable: String, else pathInHome: String) -> String? {
        let candidates = [
            environment[variable], environment["HOME"].flatMap { $0.isEmpty ? nil : "\($0)/\(pathInHome)" },
        ]
        return candidates.compactMap(\.self).first { $0.hasPrefix("/") }.map { "\($0)/trigpoint" }
    }
}
