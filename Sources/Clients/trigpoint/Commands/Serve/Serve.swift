import CommandLineSupport
import Foundation
import TrigpointCommon
import TrigpointOperations
import TrigpointServer
import TrigpointServices
import TrigpointStore

extension Command {
    static let serve = Command(
        "serve", "Runs the server. The first start prints a one-time link that creates the admin.",
        options: Option.serving,
        example: "trigpoint serve --data /var/lib/trigpoint --lan"
    ) { invocation in
        let options = try ServerOptions(invocation)
        let (stopRequests, requestStop) = AsyncStream.makeStream(of: Void.self)
        let signals = Signals([SIGTERM, SIGINT]) { requestStop.finish() }

        let server = try await Server.start(options)
        server.announce()

        for await _ in stopRequests {}
        // A second signal ends the program without waiting for requests.
        signals.restoreDefaults()
        await server.stop()
    }
}
