import Recognition
import Synchronization
import SystemSupport

/// This server's recognition models: which are installed, and whether they work.
package final class Models: Sendable {
    private struct State {
        var installed: Set<ModelSet> = []
        var faults: [ModelSet: String] = [:]
    }

    let recogniser: Recogniser?
    private let state = Mutex(State())

    init(options: ServerOptions, budget: MemoryBudget) {
        recogniser = options.recognition.map { Recogniser(command: $0.command, folder: $0.folder, budget: budget) }
        refresh()
    }

    package func has(_ set: ModelSet) -> Bool { state.withLock { $0.installed.contains(set) } }

    /// Why the models failed when they were last used, if they did.
    func fault(of set: ModelSet) -> String? { state.withLock { $0.faults[set] } }

    /// Stores the fault, or nil if the models work. Returns whether it differs from the last one.
    @discardableResult func setFault(_ fault: String?, of set: ModelSet) -> Bool {
        state.withLock { state in
            defer { state.faults[set] = fault }
            return state.faults[set] != fault
        }
    }

    /// Looks at the folder again. It blocks.
    func refresh() {
        let installed = Set(ModelSet.allCases.filter { recogniser?.folder.has($0) == true })
        state.withLock { $0.installed = installed }
    }

    package func stop() async { await recogniser?.stop() }
}
