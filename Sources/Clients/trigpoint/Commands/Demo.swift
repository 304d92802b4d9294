import CommandLineSupport
import TrigpointAPI
import TrigpointCommon
import TrigpointOperations
import TrigpointServer
import TrigpointServices
import TrigpointStore

extension Command {
    static let demo = Command(
        "demo", "Adds five sample projects to the server's own data, whether or not it is running, or removes them.",
        options: Option.store + [.remove, .withAdditions], example: "trigpoint demo --data ./data"
    ) { invocation in
        guard invocation.isSet(.remove) else {
            if invocation.isSet(.withAdditions) { throw invocation.usageError("--with-additions goes with --remove") }
            let added = try await Administration(invocation.storeLocation())
                .addSamples(imagingWorkerCommand: Trigpoint.imagingWorkerCommand)
            return Terminal.result(
                added.isEmpty ? "The samples are there already." : "Added \(added.joined(separator: ", ")).")
        }
        do {
            let count = try await Administration(existing: invocation.storeLocation())
                .removeSamples(withAdditions: invocation.isSet(.withAdditions))
            Terminal.result(count == 0 ? "There are no samples." : "Removed \(count.counting("sample project")).")
        } catch let problem as Problem where problem.code == .editConflict {
            throw Failure("\(problem.detail) The option for that is --with-additions.")
        }
    }
}

extension Option {
    fileprivate static let remove = Option("remove", "Remove the samples, unless people have added reports to them.")
    fileprivate static let withAdditions = Option("with-additions", "With --remove, erase those reports too.")
}
