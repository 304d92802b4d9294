import Synchronization
import TrigpointCommon

/// Loads the gazetteer on first use, because most commands do not need it.
package final class LazyGazetteer: Sendable {
    private let options: ServerOptions
    private let loaded = Mutex<Gazetteer?>(nil)

    package init(options: ServerOptions = ServerOptions(dataFolder: "", imagingWorkerCommand: [])) {
        self.options = options
    }

    /// Returns the gazetteer. The first call reads its file, and blocks the thread.
    package func load() -> Gazetteer {
        loaded.withLock { loaded in
            let towns = loaded ?? Gazetteer(path: options.townsFile, log: Log(options: options))
            loaded = towns
            return towns
        }
    }
}
