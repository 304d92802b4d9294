import CommandLineSupport
import TrigpointAPI
import TrigpointCommon
import TrigpointOperations
import TrigpointServer
import TrigpointServices
import TrigpointStore

extension Command {
    static let user = Command(
        "user", "Manages accounts in the server's own data, whether or not it is running.",
        example: "trigpoint user add admin --admin --data ./data",
        subcommands: [addUser, resetPassword, deactivateUser, reactivateUser, exportUser, eraseUser])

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

    private static let deactivateUser = Command(
        "deactivate", "Stops a user's sign-ins, tokens and phones. Their roles and reports stay.",
        operands: .one("NAME"),
        options: Option.store, example: "trigpoint user deactivate ada --data ./data"
    ) { invocation in
        let user = try await Administration(existing: invocation.storeLocation()).setDeactivated(
            true, user: invocation.operand)
        Terminal.result("Deactivated \(user.name).")
    }

    private static let reactivateUser = Command(
        "reactivate", "Lets a deactivated user in again.", operands: .one("NAME"), options: Option.store,
        example: "trigpoint user reactivate ada --data ./data"
    ) { invocation in
        let user = try await Administration(existing: invocation.storeLocation()).setDeactivated(
            false, user: invocation.operand)
        Terminal.result("Reactivated \(user.name).")
    }

    private static let exportUser = Command(
        "export", "Saves a user's account and all that they have sent, as a ZIP.", operands: .one("NAME"),
        options: [.output] + Option.store, example: "trigpoint user export ada --output ada.zip --data ./data"
    ) { invocation in
        let output = invocation[.output] ?? ""
        try await Administration(existing: invocation.storeLocation()).exportUser(invocation.operand, to: output)
        Terminal.result("Saved \(output).".printable)
    }

    private static let eraseUser = Command(
        "erase",
        "Deletes an account and erases what it sent, but for records and answers to tasks. It cannot be undone.",
        operands: .one("NAME"), options: [.includingRecords] + Option.store,
        example: "trigpoint user erase ada --data ./data"
    ) { invocation in
        let records = try await Administration(existing: invocation.storeLocation())
            .eraseUser(invocation.operand, includingRecords: invocation.isSet(.includingRecords))
        Terminal.result("Erased \(invocation.operand).".printable)
        for project in records.kept {
            Terminal.result(
                "\(project.slug) keeps its records, with \(project.reports.counting("report")) and the name.")
        }
        if !records.kept.isEmpty { Terminal.note("To erase those too, run this again with --including-records.") }
    }
}

extension Option {
    fileprivate static let output = Option(
        "output", value: "FILE", "Where to save it. A file that is there is replaced.", .required)
    fileprivate static let includingRecords = Option(
        "including-records", "Also erase answers to tasks, and what is in projects that keep records.")
    fileprivate static let admin = Option("admin", "Let the user manage the server and every project.")
    fileprivate static let email = Option("email", value: "ADDRESS", "An e-mail address to sign in with.")
}
