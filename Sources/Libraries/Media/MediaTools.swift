import Foundation
import Subprocess
import Synchronization
import SystemSupport

public enum MediaError: Error, Equatable, CustomStringConvertible {
    /// The file is at fault. The cause is worded to follow a colon.
    case unreadable(String)
    case notInstalled(program: String, package: String)

    public var description: String {
        switch self {
        case .unreadable(let cause): cause
        case .notInstalled(let program, let package): "\(program) is missing. Install the package \(package)"
        }
    }
}

/// Runs FFmpeg's and Poppler's programs, each confined to one file and within the memory budget.
public struct MediaTools: Sendable {
    struct Run {
        let program: String
        let arguments: [String]
        let input: String
        var memory: Int
        var timeout = Duration.seconds(60)
        var maxOutputBytes = 50_000_000
        /// Whether it takes minutes. It then runs at the lowest priority, and does not delay short work.
        var isLong = false
    }

    private static let shortWork = BlockingPool(label: "media", threads: 2)
    private static let longWork = BlockingPool(label: "video-copies", threads: 1)

    let budget: MemoryBudget

    public init(budget: MemoryBudget = MemoryBudget()) { self.budget = budget }

    /// Throws unless each program starts.
    public func requirePrograms(in folder: String) async throws {
        for program in ["ffmpeg", "ffprobe", "pdfinfo", "pdftotext", "pdftoppm"] {
            let version = Run(
                program: program, arguments: [program.hasPrefix("ff") ? "-version" : "-v"], input: "/dev/null",
                memory: 100_000_000)
            guard try await run(version, in: folder).isSuccess else {
                throw MediaError.unreadable("\(program) does not start")
            }
        }
    }

    /// Runs a program that can write only in `folder`. Returns whether it succeeded, and the start of what it printed.
    func run(_ run: Run, in folder: String) async throws -> (isSuccess: Bool, log: String) {
        let share = try await budget.reserve(run.memory)
        defer { share.release() }
        let isCancelled = Cancellation()
        let confinement = Confinement(
            reading: run.input, writingIn: folder, maxOutputBytes: run.maxOutputBytes, niceness: run.isLong ? 19 : 5)
        let work: @Sendable () throws -> (RunOutcome, [UInt8]) = {
            let log = "\(folder)/\(UUID()).log"
            let outcome = try Subprocess.run(
                [run.program] + run.arguments, log: File(creating: log), timeout: run.timeout, maxMemory: share.bytes,
                confinement: confinement, isAbandoned: { isCancelled.flag.load(ordering: .relaxed) })
            return (outcome, try File(reading: log).read(upTo: 1_000_000))
        }
        let (outcome, log): (RunOutcome, [UInt8])
        do {
            (outcome, log) = try await withTaskCancellationHandler {
                try await (run.isLong ? Self.longWork : Self.shortWork).run { _ in try work() }
            } onCancel: {
                isCancelled.flag.store(true, ordering: .relaxed)
            }
        } catch let error as SystemError where error.isMissingFile {
            throw MediaError.notInstalled(
                program: run.program, package: run.program.hasPrefix("ff") ? "ffmpeg" : "poppler-utils")
        }
        let text = String(decoding: log, as: UTF8.self)
        // On a full disk a program can print nothing, and may even succeed with half its output.
        guard try await onDiskThread({ try FileSystem.availableBytes(at: folder) }) > 100_000,
            !text.contains("No space left")
        else { throw SystemError("write what \(run.program) makes", code: ENOSPC) }
        switch outcome {
        case .abandoned: throw CancellationError()
        case .timedOut: throw MediaError.unreadable("it takes too long to read")
        case .outOfMemory: throw MediaError.unreadable("it needs more than \(share.bytes / 1_000_000) MB of memory")

        case .succeeded, .failed: return (outcome == .succeeded, text)
        }
    }

    /// Returns the size of a program's output, which is zero if it wrote none.
    func size(of path: String) async throws -> Int {
        try await onDiskThread { FileSystem.exists(path) ? try File(reading: path).size() : 0 }
    }
}

private final class Cancellation: Sendable {
    let flag = Atomic(false)
}
