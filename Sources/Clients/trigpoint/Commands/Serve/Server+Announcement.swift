import CommandLineSupport
import QRCode
import TrigpointCommon
import TrigpointOperations
import TrigpointServer
import TrigpointServices
import TrigpointStore

extension Server {
    /// Prints the server's address, and how to connect a phone. Scripts rely on the first line.
    func announce() {
        Terminal.result("Trigpoint is listening on \(url)")
        if let localNetwork, let trustLink { announce(localNetwork, trustLink: trustLink) }
        if let setUpLink { Terminal.result("Create the first admin at \(setUpLink)") }
        if let formerAddress {
            Terminal.note(
                """
                warning: the address has changed from \(formerAddress.printable) to \(address).
                A phone keeps its unsent photos and its signing key under the address at which it opened the app.
                If phones used the old address, serve it again until they have sent everything.
                """)
        }
    }

    private func announce(_ network: LocalNetwork, trustLink: String) {
        for line in QRCode(trustLink)?.terminalLines(coloured: Terminal.isOutputTerminal) ?? [] {
            Terminal.result(line)
        }
        Terminal.result("On a phone, scan the code or open \(trustLink)")
        Terminal.result("The authority's SHA-256 fingerprint is \(network.fingerprint)")
        if let fallback = network.fallbackAddress {
            Terminal.result(
                """
                If phones cannot find \(network.host), run Avahi here, or start with \
                --public-url \(address.replacing(network.host, with: fallback))
                """)
        }
    }
}
