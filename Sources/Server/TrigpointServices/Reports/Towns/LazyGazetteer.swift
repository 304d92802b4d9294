import Synchronization
import TrigpointCommon

/// Reads the towns when they are first needed, which most commands never do.
package final class LazyGazetteer: Sendable {
    private let options: ServerOptions
    private let loaded = Mutex<Gazetteer?>(nil)

    package init(options: ServerOptions = ServerOptions(dataFolder: "", imagingWorkerCommand: [])) {
        self.options = options
    }

    /// Blocks the first time.
    package func load() -> Gazetteer {
        loaded.withLock { loaded in
            let towns = loaded ?? Gazetteer(path: options.townsFile, log: Log(options: options))
            loaded = towns
            return towns
        }
    }
}
