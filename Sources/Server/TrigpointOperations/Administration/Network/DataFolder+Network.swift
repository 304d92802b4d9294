import SystemSupport
import TrigpointCommon
import TrigpointStore

extension DataFolder {
    var certificates: String { "\(path)/tls" }
    var authorityIdentity: String { "\(certificates)/authority.pem" }
    /// Without the key, so that it can be passed on.
    var authorityCertificate: String { "\(certificates)/authority.crt" }
    var serverIdentity: String { "\(certificates)/server.pem" }
    private var lastAddress: String { "\(path)/address" }

    /// Returns the address from the last start, if it was another. Blocks.
    package func replaceRememberedAddress(with address: String, log: Log) -> String? {
        let last = try? String(smallFile: lastAddress)
        // A full disk is no reason not to serve what is stored.
        do { try keep(address, at: lastAddress) } catch { log.error("\(error)") }
        return last == address ? nil : last
    }

    /// Replaces a file in one step, unless it holds the text already. Only its owner can read it. Blocks.
    func keep(_ text: String, at destination: String) throws {
        guard (try? String(smallFile: destination)) != text else { return }
        let file = try File(creating: newIncomingPath())
        try file.append(Array(text.utf8))
        try file.sync()
        try FileSystem.move(file.path, to: destination)
    }
}
