import HTTPServer
import SystemSupport
import TrigpointAPI
import TrigpointCommon
import TrigpointOperations
import TrigpointPages
import TrigpointRoutes
import TrigpointServices
import TrigpointStore

/// The server without its socket: the layers wired together, and the background work.
///
/// `Server` feeds it requests from the network. Tests can call `respond(to:)` themselves.
package final class Application: Sendable {
    /// What must be read from disk before anything else can be built.
    package struct Resources: Sendable {
        let folder: DataFolder
        let store: Store
        fileprivate let folderLock: File
        fileprivate let towns: Gazetteer
        fileprivate let maps: StandardMaps
        fileprivate let layout: Layout

        /// Locks the data folder, and opens or creates the store.
        package static func open(_ options: ServerOptions) async throws -> Resources {
            let resources = try await onDiskThread {
                let folder = try DataFolder(path: options.dataFolder)
                let (lock, towns) = (try folder.acquireLock(), LazyGazetteer(options: options))
                var store = try Store(
                    options.location, reserveBytes: options.reserveBytes, towns: towns, clock: options.clock)
                store.memory = MemoryBudget(within: options.memoryLimit)
                return Resources(
                    folder: folder, store: store, folderLock: lock, towns: towns.load(),
                    maps: try StandardMaps(options: options, towns: towns.load()), layout: try Layout(options: options))
            }
            try await resources.store.files.requireReadAccess()
            try await resources.store.confirmPairing()
            _ = try? await resources.store.requireRoomForFiles()
            return resources
        }
    }

    let store: Store
    let services: Services
    let operations: Operations
    let routes: Routes
    private let dispatcher: Dispatcher
    private let background: Task<Void, Never>
    private let folderLock: File

    /// Builds the layers and starts the background work.
    ///
    /// - Parameter url: Where the server listens.
    /// - Parameter fixedOrigin: The one address that all links use. Nil if they follow the request.
    package init(
        _ resources: Resources, options: ServerOptions, url: String, fixedOrigin: String? = nil,
        localNetwork: LocalNetwork? = nil
    ) async throws {
        let (store, layout) = (resources.store, resources.layout)
        let services = Services(store: store, towns: resources.towns, maps: resources.maps, options: options)
        let operations = Operations(store: store, services: services, options: options)
        var routes = Routes(services, operations)
        let description = routes.addServerAPI(services.status)
        routes.addProtocols(services, operations)
        try routes.addPages(services, operations, layout: layout, description: description, localNetwork: localNetwork)

        let proxyResolver = ProxyResolver(
            scheme: url.hasPrefix("https:") ? "https" : "http", fixedOrigin: fixedOrigin,
            trustedProxies: options.trustedProxies)
        dispatcher = try await Dispatcher(
            routes: routes, store: store, services: services, layout: layout, options: options,
            proxyResolver: proxyResolver)
        (self.store, self.services, self.operations, self.routes) = (store, services, operations, routes)
        folderLock = resources.folderLock

        let outgoing = services.outgoingQueues(
            store: store, options: options, address: fixedOrigin ?? url, fixedOrigin: fixedOrigin)
        let finishImports = try await operations.archives.resumeImports(log: Log(options: options))
        background = Task {
            await withDiscardingTaskGroup { group in
                for queue in [services.jobs, services.videoJobs, operations.importJobs] + outgoing {
                    group.addTask { await queue.run() }
                }
                group.addTask { await services.longWrites.run(log: Log(options: options)) }
                group.addTask { await services.recognitionRunner.run() }
                group.addTask { await finishImports() }
                group.addTask { await operations.timestamper.run() }
                group.addTask { await services.orbitSources.refreshPeriodically() }
                await operations.housekeeping.run()
            }
        }
    }

    package func respond(to request: Request) async -> Response { await dispatcher.respond(to: request) }

    /// Stops the background work and unlocks the data folder. Interrupted jobs run again at the next start.
    package func stop() async {
        background.cancel()
        await services.renderer.stop()
        await services.models.stop()
        await background.value
        folderLock.unlock()
    }
}
