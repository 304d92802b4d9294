import CommandLineSupport
import Synchronization
import TrigpointCommon
import TrigpointOperations
import TrigpointServer
import TrigpointServices
import TrigpointStore

func showingProgress(
    _ caption: String, of work: (@escaping MaintenanceOutcome.Progress) async throws -> MaintenanceOutcome
)
    async throws -> MaintenanceOutcome
{
    let bar = Mutex(ProgressBar())
    defer { bar.withLock { $0.clear() } }
    return try await work { share in bar.withLock { $0.draw(Int(share * 1000), of: 1000, caption) } }
}

extension MaintenanceOutcome {
    /// Prints the faults, and fails with this summary if there are any.
    func requireNoFaults(_ summary: @autoclosure () -> String) throws {
        for fault in faults { Terminal.result(fault.printable) }
        guard faults.isEmpty else { throw Failure(summary()) }
    }
}
