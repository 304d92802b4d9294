import CGlibcExtras
import Foundation
import SystemSupport

/// The limits that a worker process puts on itself.
enum WorkerLimits {
    private static let baseMemory = 512 << 20
    /// The bytes allowed per pixel. Decoders that cannot stream hold a whole picture, and libheif several copies of it.
    private static let memoryPerPixel = 16
    static let maxMemory = 4 << 30

    static func apply() throws {
        // A service manager signals every process at once. Ignore that, so that the parent can finish its work first.
        signal(SIGINT, SIG_IGN)
        signal(SIGTERM, SIG_IGN)
        // A file-size limit then fails the write, as a full disk does.
        signal(SIGXFSZ, SIG_IGN)
        // A core dump would be slow, and hold someone's photo.
        try setSoftLimit(RLIMIT_CORE, to: 0)
        // Memory freed in other arenas is not given back by malloc_trim.
        mallopt(M_ARENA_MAX, 1)
        // Lower the priority, so that requests go before pictures on a busy machine.
        _ = nice(5)
        // An emulator may refuse the filter. A worker has no code that connects, so it goes on without.
        _ = forbid_sockets()
    }

    /// Keeps standard output for replies, and sends whatever a library prints to standard error.
    static func takeStandardOutput() throws -> FileHandle {
        let replies = try systemCall("copy standard output") { dup(STDOUT_FILENO) }
        dup2(STDERR_FILENO, STDOUT_FILENO)
        return FileHandle(fileDescriptor: replies)
    }

    /// Limits the worker's memory according to the number of pixels that the file declares.
    static func limitMemory(forPixels pixels: Int) throws {
        try setSoftLimit(RLIMIT_DATA, to: min(baseMemory + min(pixels, maxMemory) * memoryPerPixel, maxMemory))
    }

    /// Ends the process when the parent's end of the socket closes, even while a decoder is stuck.
    /// (`PR_SET_PDEATHSIG` would fire when the parent's spawning thread ends, which can be much sooner.)
    static func exitWithParent() {
        Thread.detachNewThread {
            var input = pollfd(fd: STDIN_FILENO, events: 0, revents: 0)
            _ = try? systemCall("watch the parent") { poll(&input, 1, -1) }
            _exit(EXIT_SUCCESS)
        }
    }

    private static func setSoftLimit(_ resource: __rlimit_resource, to value: Int) throws {
        let resource = __rlimit_resource_t(resource.rawValue)
        var limit = rlimit()
        try systemCall("read a resource limit") { getrlimit(resource, &limit) }
        limit.rlim_cur = min(rlim_t(value), limit.rlim_max)
        try systemCall("set a resource limit") { setrlimit(resource, &limit) }
    }
}
