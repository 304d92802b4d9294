import CommandLineSupport
import TrigpointAPI
import TrigpointServer

extension Command {
    static let user = Command(
        "user", "Manages accounts in the server's own data, whether or not it is running.",
        example: "trigpoint user add admin --admin --data ./data", subcommands: [addUser, resetPassword])

    private static let addUser = Command(
        "add", "Adds a user. It asks for the password, unless that is piped in.", operands: .one("NAME"),
        options: [.admin, .email, .passwordStdin] + Option.store,
        example: "trigpoint user add admin --admin --password-stdin --data ./data < password.txt"
    ) { invocation in
        let location = try invocation.storeLocation()
        let account = NewAccount(
            name: invocation.operand, email: invocation[.email], password: try invocation.password())
        if !invocation.isSet(.passwordStdin), Terminal.askSecretly("Once more: ") != account.password {
            throw Failure("the passwords differ")
        }
        let user = try await Administration(location).addUser(account, isAdmin: invocation.isSet(.admin))
        Terminal.result("Added the \(user.isAdmin ? "admin" : "user") \(user.name).")
    }

    private static let resetPassword = Command(
        "reset", "Prints a one-time link with which a user sets a new password.", operands: .one("NAME"),
        options: Option.store + [.publicURL],
        example: "trigpoint user reset admin --data ./data --public-url https://photos.example.org"
    ) { invocation in
        let server = try invocation.address(.publicURL) ?? Login.defaultServer()
        let link = try await Administration(invocation.storeLocation())
            .createResetLink(forUser: invocation.operand, server: server)
        Terminal.result(link.url)
        Terminal.note("The link works once, until \(link.expiresAt).")
    }
}

extension Option {
    fileprivate static let admin = Option("admin", "Let the user manage the server and every project.")
    fileprivate static let email = Option("email", value: "ADDRESS", "An e-mail address to sign in with.")
}
