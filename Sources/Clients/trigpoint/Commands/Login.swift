import CommandLineSupport
import TrigpointKit

extension Command {
    static let login = Command(
        "login", "Signs in to a server, and saves the sign-in for other commands.",
        options: [.server, .user, .passwordStdin],
        example: "trigpoint login --server https://photos.example.org --user admin"
    ) { invocation in
        guard let file = invocation.loginFile else {
            throw Failure("there is nowhere to save the sign-in. Set HOME or XDG_CONFIG_HOME.")
        }
        let server = try invocation.address(.server) ?? (try? file.read())?.server ?? Login.defaultServer()
        guard let name = invocation[.user] ?? (Terminal.isInteractive ? Terminal.ask("User name or e-mail: ") : nil)
        else { throw invocation.usageError("--user NAME is missing") }

        let client = try Client(server: server)
        let request = SignInRequest(login: name, password: try invocation.password())
        let session = try await client.call(API.signIn, body: request)
        try file.write(Login(server: client.server, token: session.token))
        Terminal.result("Signed in to \(client.server.absoluteString) as \(session.user.name).".printable)
    }

    static let logout = Command("logout", "Ends the saved sign-in.", example: "trigpoint logout") { invocation in
        guard let file = invocation.loginFile, let login = try file.read() else {
            return Terminal.result("There is no saved sign-in.")
        }
        try file.remove()
        do {
            try await Client(server: login.server, token: login.token).signOut()
        } catch let problem as Problem where problem.code == .signInRequired {
            // The session had already ended.
        } catch {
            throw Failure("the sign-in is forgotten here, but the server could not end it: \(error)")
        }
        Terminal.result("Signed out of \(login.server.absoluteString).")
    }
}

extension Option {
    fileprivate static let user = Option("user", value: "NAME", "A user name or an e-mail address.")
}
