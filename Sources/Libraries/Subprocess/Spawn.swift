import CGlibcExtras
import Foundation
import SystemSupport

/// The only environment variables that a child inherits, because others may hold the server's secrets.
private let inheritedVariables = ["PATH", "LD_LIBRARY_PATH", "TMPDIR", "LLVM_PROFILE_FILE"]

/// Starts a program with `channel` as its standard input and output, and `errors` as its standard error. It inherits no
/// other descriptor.
///
/// - Parameter blocked: Signals that do not reach it.
public func spawn(_ command: [String], channel: Int32, errors: Int32 = STDERR_FILENO, blocking blocked: [Int32] = [])
    throws(SystemError) -> pid_t
{
    guard let executable = command.first else { throw SystemError("start an empty command", code: EINVAL) }
    func check(_ code: Int32) throws(SystemError) {
        if code != 0 { throw SystemError("start \(executable)", code: code) }
    }

    var actions = posix_spawn_file_actions_t()
    try check(posix_spawn_file_actions_init(&actions))
    defer { posix_spawn_file_actions_destroy(&actions) }
    try check(posix_spawn_file_actions_adddup2(&actions, channel, STDIN_FILENO))
    try check(posix_spawn_file_actions_adddup2(&actions, channel, STDOUT_FILENO))
    try check(posix_spawn_file_actions_adddup2(&actions, errors, STDERR_FILENO))
    try check(posix_spawn_file_actions_addclosefrom_np(&actions, STDERR_FILENO + 1))

    var attributes = posix_spawnattr_t()
    try check(posix_spawnattr_init(&attributes))
    defer { posix_spawnattr_destroy(&attributes) }
    var signals = sigset_t()
    sigemptyset(&signals)
    for signal in blocked { sigaddset(&signals, signal) }
    try check(posix_spawnattr_setsigmask(&attributes, &signals))
    sigfillset(&signals)
    try check(posix_spawnattr_setsigdefault(&attributes, &signals))
    // In a process group of its own, the child does not get the terminal's Ctrl-C.
    let flags = POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF | POSIX_SPAWN_SETPGROUP
    try check(posix_spawnattr_setflags(&attributes, Int16(flags)))

    let inherited = inheritedVariables.compactMap { name in getenv(name).map { "\(name)=\(String(cString: $0))" } }
    // Swift's crash reporter would take seconds over a crash that the parent handles.
    let environment = (inherited + ["SWIFT_BACKTRACE=enable=no"]).map { strdup($0) }
    let arguments = command.map { strdup($0) }
    defer { for string in arguments + environment { free(string) } }

    var id = pid_t()
    try check(posix_spawnp(&id, executable, &actions, &attributes, arguments + [nil], environment + [nil]))
    return id
}

/// How a program's run has ended.
public enum RunOutcome: Sendable {
    case succeeded, failed, timedOut, outOfMemory, abandoned
}

/// Runs a program until it exits or passes a limit, writing all its output to `log`. Blocks the calling thread.
///
/// - Parameter isAbandoned: Is asked every few milliseconds whether the result is no longer wanted.
public func run(
    _ command: [String], log: File, timeout: Duration, maxMemory: Int, confinement: Confinement? = nil,
    isAbandoned: () -> Bool
) throws(SystemError) -> RunOutcome {
    let id =
        if let confinement { try confinement.spawn(command, log: log, timeout: timeout) } else {
            try spawn(command, channel: log.descriptor, errors: log.descriptor)
        }
    let deadline = ContinuousClock.now + timeout
    var status: Int32 = 0
    while waitpid(id, &status, WNOHANG) == 0 {
        let stop: RunOutcome? =
            deadline <= .now
            ? .timedOut : allocatedBytes(ofProcess: id) > maxMemory ? .outOfMemory : isAbandoned() ? .abandoned : nil
        if let stop {
            kill(id, SIGKILL)
            waitpid(id, &status, 0)
            return stop
        }
        wait_for_exit(id, Int32(memoryCheckInterval))
    }
    return status == 0 ? .succeeded : .failed
}
