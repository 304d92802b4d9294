import CGlibcExtras
import Foundation
import Synchronization
import SystemSupport

/// What a program that reads a stranger's file may do. It can open no socket, and no file but those named here and the
/// system's programs, libraries and fonts.
public struct Confinement: Sendable {
    private static let systemPaths = [
        "/bin", "/lib", "/lib64", "/usr/bin", "/usr/lib", "/usr/lib64", "/usr/share", "/usr/local/bin",
        "/usr/local/lib", "/usr/local/share/fonts", "/etc/ld.so.cache", "/etc/fonts", "/var/cache/fontconfig",
        "/sys/devices/system/cpu", "/dev/urandom",
    ]

    /// Whether the kernel can keep a program away from files. That takes Landlock, which is in Linux since 5.13.
    public static let coversFiles: Bool = {
        let rules = new_file_rules()
        return rules >= 0 && close(rules) == 0
    }()

    let input: String
    let outputFolder: String
    let maxOutputBytes: Int
    let niceness: Int32

    public init(reading input: String, writingIn outputFolder: String, maxOutputBytes: Int, niceness: Int32) {
        (self.input, self.outputFolder) = (input, outputFolder)
        (self.maxOutputBytes, self.niceness) = (maxOutputBytes, niceness)
    }

    /// Starts the program from a thread that exists only for that. The kernel applies these limits to a thread and to
    /// its children, and they cannot be lifted.
    func spawn(_ command: [String], log: File, timeout: Duration) throws(SystemError) -> pid_t {
        let started = Mutex<Result<pid_t, SystemError>>(.success(0))
        let isDone = DispatchSemaphore(value: 0)
        Thread.detachNewThread {
            let result = Result { () throws(SystemError) in
                try restrictThisThread()
                // A service manager signals every process at once. That must not make a good file look damaged.
                return try Subprocess.spawn(
                    command, channel: log.descriptor, errors: log.descriptor, blocking: [SIGTERM])
            }
            started.withLock { $0 = result }
            isDone.signal()
        }
        isDone.wait()
        let id = try started.withLock { $0 }.get()
        // The CPU limit ends a child whose parent has died.
        limit_process(id, Int(timeout.components.seconds + 1) * 4, maxOutputBytes)
        return id
    }

    private func restrictThisThread() throws(SystemError) {
        _ = nice(niceness)
        // An emulator may refuse the filter.
        _ = forbid_sockets()
        guard Self.coversFiles else { return }
        let rules = new_file_rules()
        defer { close(rules) }
        for path in Self.systemPaths { _ = allow_path(rules, path, false) }
        guard allow_path(rules, input, false) == 0, allow_path(rules, outputFolder, true) == 0,
            enforce_file_rules(rules) == 0
        else { throw SystemError("confine a program", code: EPERM) }
    }
}
