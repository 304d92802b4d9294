import Foundation
import SystemSupport

/// Starts programs and waits for them. Foundation's `Process` is unsuitable: it reports an exit only when the program's
/// children have ended too, and it can crash while it lists many open file descriptors.
package enum ChildProcess {
    package static func spawn(_ command: [String], _ environment: [String: String]) throws -> pid_t {
        let (arguments, variables) = (command.map { strdup($0) }, environment.map { strdup("\($0)=\($1)") })
        defer { for string in arguments + variables { free(string) } }
        var (id, attributes, signals) = (pid_t(), posix_spawnattr_t(), sigset_t())
        posix_spawnattr_init(&attributes)
        defer { posix_spawnattr_destroy(&attributes) }
        // Swift's threads block signals, and a child would inherit that.
        sigemptyset(&signals)
        posix_spawnattr_setsigmask(&attributes, &signals)
        posix_spawnattr_setflags(&attributes, Int16(POSIX_SPAWN_SETSIGMASK))
        let code = posix_spawn(&id, command[0], nil, &attributes, arguments + [nil], variables + [nil])
        guard code == 0 else { throw SystemError("start the program", code: code) }
        return id
    }

    /// Returns the exit status, as a shell reports it. `onEnd` is called as soon as the process id may be reused.
    package static func wait(for id: pid_t, onEnd: @escaping @Sendable () -> Void = {}) async -> Int32 {
        await withCheckedContinuation { continuation in
            Thread.detachNewThread {
                var status: Int32 = 0
                _ = try? systemCall("wait") { waitpid(id, &status, 0) }
                onEnd()
                continuation.resume(returning: status & 0x7F == 0 ? status >> 8 : 128 + (status & 0x7F))
            }
        }
    }
}
