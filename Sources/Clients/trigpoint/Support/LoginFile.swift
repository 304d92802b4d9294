import CommandLineSupport
import Foundation
import SystemSupport
import TrigpointKit

/// The server and token that `trigpoint login` saves.
struct Login: Codable {
    let server: URL
    let token: String

    /// Where `trigpoint serve` listens unless told otherwise.
    static func defaultServer() throws -> URL {
        let address = "http://127.0.0.1:8080"
        guard let url = URL(string: address) else { throw ClientError.invalidAddress(address) }
        return url
    }
}

struct LoginFile {
    let folder: String

    private var path: String { "\(folder)/login.json" }

    func read() throws -> Login? {
        guard FileSystem.exists(path) else { return nil }
        let bytes = try File(reading: path).read(upTo: 64 * 1024)
        guard let login = try? JSONDecoder().decode(Login.self, from: Data(bytes)) else {
            throw Failure("\(path) is damaged. Run “trigpoint login” again.")
        }
        return login
    }

    /// Saves the sign-in in a file that only its owner can read, from the moment that it is created.
    func write(_ login: Login) throws {
        try FileSystem.createFolder(folder)
        let draft = try File(creating: "\(path).\(UUID().uuidString)")
        defer { FileSystem.discard(draft.path) }
        try draft.append(JSONEncoder().encode(login))
        try draft.sync()
        try FileSystem.move(draft.path, to: path)
    }

    func remove() throws {
        try systemCall("remove \(path)") { unlink(path) }
    }
}

extension Invocation {
    var loginFile: LoginFile? { userFolder("XDG_CONFIG_HOME", else: ".config").map(LoginFile.init) }
}
