import CommandLineSupport
import Foundation
import TrigpointKit

extension Option {
    static let server = Option(
        "server", value: "URL", "The server, if not that of the saved sign-in or http://127.0.0.1:8080."
    ).orVariable()
    static let token = Option("token", value: "TOKEN", "An API token, in place of the saved sign-in.").orVariable()
}

extension Invocation {
    /// A client for the server and token from the options, else the environment, else the saved sign-in.
    func client() throws -> Client {
        let server = try address(.server)
        let token = self[.token]?.trimmingCharacters(in: .whitespacesAndNewlines) ?? ""
        if !token.isEmpty {
            return try Client(server: server ?? loginFile?.read()?.server ?? Login.defaultServer(), token: token)
        }
        guard let login = try loginFile?.read() else {
            throw Failure("you are not signed in. Run “trigpoint login”, or give a token with --token.")
        }
        let client = try Client(server: server ?? login.server, token: login.token)
        guard client.server == login.server else {
            throw Failure(
                "the saved sign-in is for \(login.server.absoluteString). "
                    + "Run “trigpoint login --server \(client.server.absoluteString)”, or give a token with --token.")
        }
        return client
    }
}
