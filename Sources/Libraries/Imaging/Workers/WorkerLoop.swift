import Foundation

/// The child process's side of a `WorkerSlot`.
package enum WorkerLoop {
    /// Answers requests on standard input until it closes.
    package static func run<Request: Decodable>(_ reply: (Request) -> some Encodable) -> Never {
        do {
            let replies = try WorkerLimits.takeStandardOutput()
            try WorkerLimits.apply()
            try Vips.startRestricted()
            WorkerLimits.exitWithParent()
            while let line = readLine() {
                let request = try JSONDecoder().decode(Request.self, from: Data(line.utf8))
                try replies.write(contentsOf: JSONEncoder().encode(reply(request)) + [UInt8(ascii: "\n")])

            }
            _exit(EXIT_SUCCESS)
        } catch {
            try? FileHandle.standardError.write(contentsOf: Data("imaging worker: \(error)\n".utf8))
            _exit(EXIT_FAILURE)
        }
    }
}
