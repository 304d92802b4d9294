import CommandLineSupport
import Foundation
import Imaging
import Recognition
import TrigpointCommon
import TrigpointOperations
import TrigpointServer
import TrigpointServices
import TrigpointStore

@main
enum Trigpoint {
    private static let (imagingArgument, recognitionArgument) = ("imaging-worker", "recognition-worker")
    private static let program = Bundle.main.executablePath ?? "/proc/self/exe"
    private static let version = Option("version", "Show the version.")
    static let root: Command = Command(
        "trigpoint", "Gets photos, with where and when they were taken, to the people who act on them.",
        options: [version], example: "trigpoint upload ~/Pictures/survey --project demo",
        subcommands: [
            .serve, .demo, .user, .token, .login, .logout, .project, .upload, .import, .undoImport, .export, .inspect,
            .verify, .sky,
            .backup, .restore, .check, .migrate, .doctor, .models, .manual, .completions,
        ])

    /// The command that starts an imaging worker: a copy of this program that decodes pictures.
    static let imagingWorkerCommand = [program, imagingArgument]
    static let recognitionWorkerCommand = [program, recognitionArgument]

    // This is not `async`, so that an imaging worker starts with only one thread.
    static func main() {
        let arguments = Array(CommandLine.arguments.dropFirst())
        if arguments == [imagingArgument] { ImagingWorker.serve() }
        if arguments == [recognitionArgument] { RecognitionWorker.serve() }
        signal(SIGPIPE, SIG_IGN)
        Task.detached { _exit(await exitStatus(of: arguments)) }
        // Avoid `dispatchMain()`: on Linux it ends the main thread, and /proc then shows the process as a zombie.
        while true { pause() }
    }

    private static func exitStatus(of arguments: [String]) async -> Int32 {
        do {
            let invocation = try root.parse(arguments, environment: ProcessInfo.processInfo.environment)
            if invocation.wantsHelp {
                Terminal.result(invocation.help)
            } else if invocation.isSet(version) {
                Terminal.result("trigpoint \(BuildInfo.version)")
            } else {
                try await invocation.run()
            }
            if Terminal.hasOutputFailed { throw Failure("cannot write to standard output") }
            return 0
        } catch let error as UsageError {
            Terminal.note("trigpoint: \(error.description.printable)\nSee “\(error.command) --help”.")
            return 2
        } catch {
            Terminal.note("trigpoint: \(Failure(explaining: error).description.printable)")
            return 1
        }
    }
}
