import SystemSupport
import TrigpointCommon
import TrigpointStore

extension DataFolder {
    var certificates: String { "\(path)/tls" }
    var authorityIdentity: String { "\(certificates)/authority.pem" }
    /// The path of the authority's certificate without its private key, which is safe to share.
    var authorityCertificate: String { "\(certificates)/authority.crt" }
    var serverIdentity: String { "\(certificates)/server.pem" }
    private var lastAddress: String { "\(path)/address" }

    /// Saves the address, and returns the previous one if it was different. This blocks the thread.
    package func replaceRememberedAddress(with address: String, log: Log) -> String? {
        let last = try? String(smallFile: lastAddress)
        // Only log a failure: the server should still start on a full disk.
        do { try writeAtomically(address, at: lastAddress) } catch { log.error("\(error)") }
        return last == address ? nil : last
    }

    /// Atomically writes a file that only its owner can read, unless the text is unchanged. This blocks the thread.
    func writeAtomically(_ text: String, at destination: String) throws {
        guard (try? String(smallFile: destination)) != text else { return }
        let file = try File(creating: newIncomingPath())
        try file.append(Array(text.utf8))
        try file.sync()
        try FileSystem.move(file.path, to: destination)
    }
}
