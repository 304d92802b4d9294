import CommandLineSupport
import TrigpointCommon
import TrigpointOperations
import TrigpointServer
import TrigpointServices
import TrigpointStore

extension Command {
    static let token = Command(
        "token", "Manages API tokens in the server's own data, whether or not it is running.",
        example: "trigpoint token create admin --data ./data", subcommands: [createToken])

    private static let createToken = Command(
        "create", "Prints a new token that acts as a user until it is revoked.", operands: .one("NAME"),
        options: Option.store, example: "export TRIGPOINT_TOKEN=$(trigpoint token create admin --data ./data)"
    ) { invocation in
        let administration = try Administration(invocation.storeLocation())
        Terminal.result(try await administration.createToken(forUser: invocation.operand))
    }
}
