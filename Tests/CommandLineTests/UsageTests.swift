import CommandLineSupport
import Foundation
import Testing

@Suite struct UsageTests {
    @Test(arguments: [
        "", "serve", "user", "user add", "user reset", "token", "token create", "login", "logout", "project",
        "project create", "project list", "upload", "import", "inspect", "backup", "restore", "check", "migrate",
        "doctor", "manual", "completions",
    ])
    func everyCommandHasHelpWithAnExample(command: String) async throws {
        let shell = try Shell()
        let result = try await shell.start(command.split(separator: " ").map(String.init) + ["--help"]).result()
        #expect(result.status == 0 && result.errors.isEmpty)
        #expect(result.output.hasPrefix("Usage: trigpoint \(command)"))
        #expect(result.output.components(separatedBy: "Example:\n").dropFirst().first?.contains("trigpoint") == true)
        withExtendedLifetime(shell) {}
    }

    @Test(arguments: [
        ("", "name a command"), ("uplaod", "is not a command"), ("user", "add, reset"),
        ("inspect", "FILE is missing"), ("inspect a --jsno", "no option --jsno"), ("inspect a --json=1", "no value"),
        ("upload a", "--project SLUG is missing"), ("upload a --project", "must be followed by SLUG"),
        ("upload a --project p --field x", "KEY=VALUE"), ("upload a --project p --jobs 0", "from 1 to 64"),
        ("project create p --preset site --public --private", "not both"),
        ("project list --server nowhere", "--server must be an address"), ("token create a b", "“b” was not expected"),
        ("serve --listen 127.0.0.1", "HOST:PORT"), ("serve --listen ::1:0", "HOST:PORT"),
        ("user add a", "--password-stdin"),
    ])
    func wrongUsageExitsWithTwo(line: String, complaint: String) async throws {
        let shell = try Shell()
        let result = try await shell.start(line.split(separator: " ").map(String.init)).result()
        #expect(result.status == 2 && result.output.isEmpty)
        #expect(result.errors.contains(complaint) && result.errors.contains("--help"))
        withExtendedLifetime(shell) {}
    }

    @Test func printsItsVersion() async throws {
        #expect(try await Shell().run("--version").output.wholeMatch(of: /trigpoint \d+\.\d+\.\d+\n/) != nil)
    }

    @Test func optionsWinOverVariablesAndVariablesOverDefaults() throws {
        let size = Option("max-size", value: "N", "", default: "1").orVariable(prefix: "APP")
        let tag = Option("tag", value: "TAG", "", .repeated)
        let command = Command("app", "", operands: .oneOrMore("FILE"), options: [size, tag], example: "") { _ in }
        let environment = ["APP_MAX_SIZE": "2"]
        #expect(try command.parse(["a"])[size] == "1")
        #expect(try command.parse(["a"], environment: environment)[size] == "2")

        let words = ["a", "--max-size=3", "--tag", "x=y", "-", "--tag=", "--", "--help", "--"]
        let invocation = try command.parse(words, environment: environment)
        #expect(invocation[size] == "3" && !invocation.wantsHelp)
        #expect(invocation.values(tag) == ["x=y", ""])
        #expect(invocation.operands == ["a", "-", "--help", "--"])
    }
}
