import CGlibcExtras
import Foundation
import HTTPServer
import SystemSupport
import TrigpointAPI
import TrigpointCommon
import TrigpointOperations
import TrigpointServices
import TrigpointStore

/// An `Application` that listens on a socket.
package final class Server: Sendable {
    /// The URL that the server listens on, without a trailing slash.
    package let url: String
    /// The URL that people use: the public URL, else the server's name on the local network, else `url`.
    package let address: String
    /// The address at the previous start, if it was different. Phones store their unsent photos and keys under it.
    package let formerAddress: String?
    /// Nil unless the server is its own certificate authority.
    package let localNetwork: LocalNetwork?
    /// The one-time link that creates the first admin. Nil once there is one.
    package let setUpLink: String?

    package let application: Application
    private let daemon: HTTPDaemon

    /// Returns when the server is ready for requests.
    package static func start(_ options: ServerOptions) async throws -> Server { try await Server(options) }

    private init(_ options: ServerOptions) async throws {
        prepareProcessForServing()
        let resources = try await Application.Resources.open(options)
        let folder = resources.folder
        let security = try await onDiskThread { try TransportSecurity(folder: folder, options: options) }
        let listener = try Listener(host: options.host, port: options.port)
        let scheme = security.credentials == nil ? "http" : "https"
        let fixedOrigin = options.publicURL?.origin ?? security.localNetwork?.origin(port: listener.port)
        url = originOf(scheme: scheme, host: options.host, port: Int(listener.port))
        address = fixedOrigin ?? url
        localNetwork = security.localNetwork
        formerAddress = try await onDiskThread { [address] in
            folder.replaceRememberedAddress(with: address, log: Log(options: options))
        }
        application = try await Application(
            resources, options: options, url: url, fixedOrigin: fixedOrigin, localNetwork: localNetwork)
        do {
            setUpLink = try await application.services.setUp.makeLink(origin: address)
            daemon = try HTTPDaemon(
                listener: listener, tls: security.credentials.map(TLSCredentials.init), timeout: options.idleTimeout,
                handler: application.respond)
        } catch {
            await application.stop()
            throw error
        }
        if options.mail != nil, fixedOrigin == nil {
            Log(options: options).warning("without --public-url, mailed reset links lead to \(address)")
        }

    }

    /// The page that explains how to trust the server's own authority, if it has one.
    package var trustLink: String? { localNetwork.map { _ in address + Pages.trust.filled() } }

    /// Finishes the requests under way, for up to ten seconds, and then stops the application.
    package func stop() async {
        await daemon.stop(grace: .seconds(10))
        await application.stop()
    }
}

private func prepareProcessForServing() {
    // A closed socket or a file size limit should cause an error that can be handled, not a fatal signal.
    signal(SIGPIPE, SIG_IGN)
    signal(SIGXFSZ, SIG_IGN)

    // By default glibc raises this threshold, and each thread then keeps the 19 MiB of its last password hash.
    mallopt(M_MMAP_THRESHOLD, 1 << 20)
    mallopt(M_ARENA_MAX, 4)

    var openFiles = rlimit()
    let resource = __rlimit_resource_t(RLIMIT_NOFILE.rawValue)
    if getrlimit(resource, &openFiles) == 0 {
        openFiles.rlim_cur = max(openFiles.rlim_cur, min(openFiles.rlim_max, 16_384))
        setrlimit(resource, &openFiles)
    }
}
