import Foundation
import Subprocess
import SystemSupport
import TestPictures
import Testing

@testable import Imaging

@Suite(.serialized, .timeLimit(.minutes(2)))
struct WorkerTests {
    private func makeBench(
        command: [String] = [Workbench.host], timeout: Duration = .seconds(60), idleLifetime: Duration = .seconds(60)
    ) throws -> Workbench {
        try Workbench(
            workers: ImagingWorkers(
                command: command, inspectionTimeout: timeout, renderTimeout: timeout, idleLifetime: idleLifetime))
    }

    /// Whether the process exists, even as a zombie.
    private func exists(_ process: Int32) -> Bool { kill(process, 0) == 0 }

    private func wait(until condition: () throws -> Bool) async throws {
        while try !condition() { try await Task.sleep(for: .milliseconds(5)) }
    }

    @Test func replacesAWorkerThatCrashes() async throws {
        // The first worker dies with the request in hand; those after it are real.
        let script = #"[ -e "$1" ] && exec "$0"; : > "$1"; read -r request; kill -KILL $$"#
        let scratch = try Workbench()
        defer { withExtendedLifetime(scratch) {} }
        let bench = try makeBench(command: ["sh", "-c", script, Workbench.host, scratch.folder.path + "/crashed"])
        try Data().write(to: URL(filePath: bench.previewPath))
        await #expect(throws: ImagingError.crashed) { try await bench.render(TestPicture()) }
        #expect(bench.workers.processIDs.isEmpty && !bench.hasOutput)
        #expect(try await bench.render(TestPicture()).preview.size.width == 64)
    }

    @Test func killsAWorkerThatStalls() async throws {
        let bench = try makeBench(timeout: .seconds(15))
        await #expect(throws: ImagingError.timedOut) { try await bench.render(path: bench.stallingFile()) }
        #expect(bench.workers.processIDs.isEmpty)
        #expect(try await bench.render(TestPicture()).preview.size.width == 64)
    }

    @Test func inspectsWhileOtherWorkIsStalledAndStopsItAll() async throws {
        let bench = try makeBench()
        let (workers, path) = (bench.workers, try bench.stallingFile())
        let stalled =
            (0..<workers.renderCapacity).map { _ in Task { _ = try await bench.render(path: path) } }
            + [Task { _ = try await workers.inspect(path, maxPixels: 1) }]
        try await wait { workers.processIDs.count == stalled.count }
        #expect(try await bench.inspect(TestPicture()).width == 64)

        let processes = workers.processIDs
        await workers.stop()
        #expect(!processes.contains(where: exists))
        for task in stalled {
            #expect(await #expect(throws: ImagingError.self) { try await task.value }?.isSystem == true)
        }
    }

    @Test func aWorkerThatDiedWhileIdleFailsNothing() async throws {
        let bench = try makeBench()
        for _ in 0..<5 {
            #expect(try await bench.inspect(TestPicture()).width == 64)
            kill(try #require(bench.workers.processIDs.first), SIGKILL)
        }
    }

    @Test func endsIdleWorkers() async throws {
        let bench = try makeBench(idleLifetime: .milliseconds(50))
        #expect(bench.workers.processIDs.isEmpty)
        for _ in 0..<2 {
            _ = try await bench.inspect(TestPicture())
            let processes = bench.workers.processIDs
            try await wait { bench.workers.processIDs.isEmpty }
            #expect(!processes.contains(where: exists))
        }
    }

    @Test func confinesWorkers() async throws {
        let bench = try makeBench()
        let picture = try bench.store(TestPicture().data())
        let inheritable = open(picture, O_RDONLY)
        defer { close(inheritable) }
        _ = try await bench.inspect(TestPicture(format: .heic))
        let worker = try #require(bench.workers.processIDs.first)

        let files = FileManager.default
        let openFiles = try files.contentsOfDirectory(atPath: "/proc/\(worker)/fd")
            .compactMap { try? files.destinationOfSymbolicLink(atPath: "/proc/\(worker)/fd/\($0)") }
        #expect(!openFiles.contains(picture))
        let mappings = String(decoding: try File(reading: "/proc/\(worker)/maps").read(upTo: 1 << 20), as: UTF8.self)
        let modules = mappings.split(separator: "\n").filter { $0.contains("vips-modules") }
        #expect(!modules.isEmpty && modules.allSatisfy { $0.hasSuffix("vips-heif.so") })
        #expect(getpgid(worker) != getpgrp())

        kill(worker, SIGINT)
        kill(worker, SIGTERM)
        _ = try await bench.inspect(TestPicture())
        #expect(bench.workers.processIDs == [worker])
    }

    @Test func aFileSizeLimitIsOutOfSpace() async throws {
        let bench = try makeBench(command: ["sh", "-c", #"ulimit -f 1 && exec "$0""#, Workbench.host])
        await #expect(throws: ImagingError.outOfSpace) { try await bench.render(TestPicture(width: 640, height: 480)) }
        #expect(!bench.hasOutput)
    }

    @Test(arguments: [[], ["/nonexistent/worker"], ["true"]])
    func aWorkerThatCannotStartIsNotThePicturesFault(command: [String]) async throws {
        let error = await #expect(throws: ImagingError.self) {
            try await makeBench(command: command).inspect(TestPicture())
        }
        #expect(error?.isSystem == true)
    }

    @Test func aStalledWorkerEndsWithItsParent() async throws {
        let bench = try makeBench()
        var ends: [Int32] = [-1, -1]
        try #require(socketpair(AF_UNIX, Int32(SOCK_STREAM.rawValue | SOCK_CLOEXEC.rawValue), 0, &ends) == 0)
        let worker = try spawn([Workbench.host], channel: ends[1])
        close(ends[1])
        let request = try JSONEncoder().encode(WorkerRequest.inspect(path: bench.stallingFile(), maxPixels: 1))
        try FileHandle(fileDescriptor: ends[0]).write(contentsOf: request + [UInt8(ascii: "\n")])
        close(ends[0])
        try await wait { waitpid(worker, nil, WNOHANG) == worker }
    }
}

extension Workbench {
    /// A named pipe: opening it blocks a worker, as a decoder in an endless loop would.
    fileprivate func stallingFile() throws -> String {
        let path = folder.appending(path: "stall").path
        try #require(mkfifo(path, 0o600) == 0)
        return path
    }
}
