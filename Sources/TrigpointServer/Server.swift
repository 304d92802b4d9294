import CGlibcExtras
import Foundation
import HTTPServer
import SystemSupport

/// A running Trigpoint server.
public final class Server: Sendable {
    public static let version = "0.1.0"

    /// Where it listens, without a slash at the end.
    public let url: String
    /// Where people reach it: the public URL, else its name on the local network, else `url`.
    public let address: String
    /// The address at the last start, if it was another. Phones keep their unsent photos and keys under it.
    public let formerAddress: String?
    /// Nil unless the server is its own certificate authority.
    public let localNetwork: LocalNetwork?
    /// The one-time link that creates the first admin. Nil once there is one.
    public let setUpLink: String?

    let features: Features
    let routes: Routes
    private let daemon: HTTPDaemon
    private let background: Task<Void, Never>
    private let folderLock: File

    /// Returns when the server is ready for requests.
    public static func start(_ options: ServerOptions) async throws -> Server { try await Server(options) }

    private init(_ options: ServerOptions) async throws {
        prepareProcessForServing()
        let (folder, lock, features, layout, security) = try await onDiskThread {
            let folder = try DataFolder(path: options.dataFolder)
            return (
                folder, try folder.claim(), try Features(options: options),
                try Layout(options: options), try TransportSecurity(folder: folder, options: options)
            )
        }
        try await features.store.confirmPairing()
        _ = try? await features.store.requireRoomForFiles()
        let listener = try Listener(host: options.host, port: options.port)
        let scheme = security.credentials == nil ? "http" : "https"
        let fixedOrigin = options.publicURL?.origin ?? security.localNetwork?.origin(port: listener.port)
        url = origin(scheme: scheme, host: options.host, port: Int(listener.port))
        address = fixedOrigin ?? url
        localNetwork = security.localNetwork
        formerAddress = try await onDiskThread { [address] in
            folder.replaceRememberedAddress(with: address, log: Log(options: options))
        }
        setUpLink = try await features.setUp.makeLink(origin: address)

        folderLock = lock
        self.features = features
        routes = try Routes(features: features, layout: layout, options: options, localNetwork: localNetwork)
        let dispatcher = try await Dispatcher(
            routes: routes, features: features, layout: layout, options: options,
            entrance: Entrance(scheme: scheme, fixedOrigin: fixedOrigin, trustedProxies: options.trustedProxies))
        daemon = try HTTPDaemon(
            listener: listener, tls: security.credentials, timeout: options.idleTimeout, handler: dispatcher.respond)
        if options.mail != nil, fixedOrigin == nil {
            Log(options: options).warning("without --public-url, mailed reset links lead to \(address)")
        }
        let queues = features.outgoingQueues(options: options, address: address, fixedOrigin: fixedOrigin)
        background = Task { await features.runInBackground(with: queues) }
    }

    /// The page that explains how to trust the server's own authority, if it has one.
    public var trustLink: String? { localNetwork.map { _ in address + Pages.trust.filled() } }

    /// Finishes the requests under way, for up to ten seconds. Jobs that are cut short run again at the next start.
    public func stop() async {
        await daemon.stop(grace: .seconds(10))
        background.cancel()
        await features.renderer.stop()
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
