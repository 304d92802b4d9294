import CGlibcExtras
import Foundation
import HTTPServer
import SystemSupport
import TrigpointAPI
import TrigpointCommon
import TrigpointOperations
import TrigpointPages
import TrigpointRoutes
import TrigpointServices
import TrigpointStore

/// A running Trigpoint server.
package final class Server: Sendable {

    /// Where it listens, without a slash at the end.
    package let url: String
    /// Where people reach it: the public URL, else its name on the local network, else `url`.
    package let address: String
    /// The address at the last start, if it was another. Phones keep their unsent photos and keys under it.
    package let formerAddress: String?
    /// Nil unless the server is its own certificate authority.
    package let localNetwork: LocalNetwork?
    /// The one-time link that creates the first admin. Nil once there is one.
    package let setUpLink: String?

    let store: Store
    let services: Services
    let operations: Operations
    let routes: Routes
    let dispatcher: Dispatcher
    private let daemon: HTTPDaemon
    private let background: Task<Void, Never>
    private let folderLock: File

    /// Returns when the server is ready for requests.
    package static func start(_ options: ServerOptions) async throws -> Server { try await Server(options) }

    private init(_ options: ServerOptions) async throws {
        prepareProcessForServing()
        let (folder, lock, store, towns, layout, security) = try await onDiskThread {
            let folder = try DataFolder(path: options.dataFolder)
            let (lock, towns) = (try folder.claim(), LazyGazetteer(options: options))
            let store = try Store(
                options.location, reserveBytes: options.reserveBytes, towns: towns, clock: options.clock)
            return (
                folder, lock, store, towns.load(), try Layout(options: options),
                try TransportSecurity(folder: folder, options: options)
            )
        }
        let services = Services(store: store, towns: towns, options: options)
        let operations = Operations(store: store, services: services, options: options)
        try await store.confirmPairing()
        _ = try? await store.requireRoomForFiles()
        let listener = try Listener(host: options.host, port: options.port)
        let scheme = security.credentials == nil ? "http" : "https"
        let fixedOrigin = options.publicURL?.origin ?? security.localNetwork?.origin(port: listener.port)
        url = originOf(scheme: scheme, host: options.host, port: Int(listener.port))
        address = fixedOrigin ?? url
        localNetwork = security.localNetwork
        formerAddress = try await onDiskThread { [address] in
            folder.replaceRememberedAddress(with: address, log: Log(options: options))
        }
        setUpLink = try await services.setUp.makeLink(origin: address)

        folderLock = lock
        (self.store, self.services, self.operations) = (store, services, operations)
        var routes = Routes(services, operations)
        let description = routes.addServerAPI(services.status)
        routes.addProtocols(services, operations, tiles: layout.tiles.archive)
        try routes.addPages(services, operations, layout: layout, description: description, localNetwork: localNetwork)
        self.routes = routes
        dispatcher = try await Dispatcher(
            routes: routes, store: store, services: services, layout: layout, options: options,
            proxyResolver: ProxyResolver(scheme: scheme, fixedOrigin: fixedOrigin, trustedProxies: options.trustedProxies))
        daemon = try HTTPDaemon(
            listener: listener, tls: security.credentials.map(TLSCredentials.init), timeout: options.idleTimeout,
            handler: dispatcher.respond)
        if options.mail != nil, fixedOrigin == nil {
            Log(options: options).warning("without --public-url, mailed reset links lead to \(address)")
        }
        let queues =
            [services.jobs, operations.importJobs]
            + services.outgoingQueues(store: store, options: options, address: address, fixedOrigin: fixedOrigin)
        background = Task {
            await withDiscardingTaskGroup { group in
                for queue in queues { group.addTask { await queue.run() } }
                group.addTask { await services.orbits.keepFresh() }
                await operations.housekeeping.run()
            }
        }
    }

    /// The page that explains how to trust the server's own authority, if it has one.
    package var trustLink: String? { localNetwork.map { _ in address + Pages.trust.filled() } }

    /// Finishes the requests under way, for up to ten seconds. Jobs that are cut short run again at the next start.
    package func stop() async {
        await daemon.stop(grace: .seconds(10))
        background.cancel()
        await services.renderer.stop()
        await background.value
        folderLock.unlock()
    }
}

private func prepareProcessForServing() {
    // A closed socket or a file size limit should be an error that can be answered, not a signal.
    signal(SIGPIPE, SIG_IGN)
    signal(SIGXFSZ, SIG_IGN)

    // Left alone, glibc raises this threshold, and each thread then keeps the 19 MiB of its last password hash.
    mallopt(M_MMAP_THRESHOLD, 1 << 20)
    mallopt(M_ARENA_MAX, 4)

    var openFiles = rlimit()
    let resource = __rlimit_resource_t(RLIMIT_NOFILE.rawValue)
    if getrlimit(resource, &openFiles) == 0 {
        openFiles.rlim_cur = max(openFiles.rlim_cur, min(openFiles.rlim_max, 16_384))
        setrlimit(resource, &openFiles)
    }
}
