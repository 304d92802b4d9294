import Foundation
import SystemSupport

/// Reads and renders pictures in child processes, so that a file which crashes or stalls a decoder fails alone.
///
/// Workers start on demand and end when idle. A render waits for its share of a memory budget, and a worker that takes
/// more than its share is ended. Every error thrown is an `ImagingError` or a `CancellationError`.
public final class ImagingWorkers: Sendable {
    /// The number of workers for inspections. An inspection takes a millisecond; the second worker is for when the
    /// first one stalls.
    private static let inspectionCapacity = 2
    /// The memory for reading headers. It is too little to be worth reserving.
    private static let inspectionMemory = 24_000_000
    /// The memory that a render asks for first. It is enough for a baseline JPEG of any size.
    private static let usualMemory = 48_000_000

    /// How many renders run at once. Others wait their turn, and their timeout starts when it comes.
    public let renderCapacity: Int

    private let budget: MemoryBudget
    private let inspectionTimeout, renderTimeout: Duration
    private let inspectors, renderers: BlockingPool<WorkerSlot>
    private let slots: [WorkerSlot]

    /// Creates the pool. No worker starts until it is needed.
    ///
    /// - Parameter command: The executable and arguments of a process that calls `ImagingWorker.serve()`.
    public init(
        command: [String], budget: MemoryBudget = MemoryBudget(), inspectionTimeout: Duration = .seconds(10),
        renderTimeout: Duration = .seconds(60),
        idleLifetime: Duration = .seconds(2)
    ) {
        self.budget = budget
        // An idle worker keeps some memory, outside the budget, so a small budget has few workers.
        renderCapacity = min(ProcessInfo.processInfo.activeProcessorCount, 8, max(budget.capacity / 100_000_000, 1))
        self.inspectionTimeout = inspectionTimeout
        self.renderTimeout = renderTimeout
        slots = (0..<Self.inspectionCapacity + renderCapacity).map { _ in
            WorkerSlot(command: command, idleLifetime: idleLifetime)
        }
        inspectors = BlockingPool(label: "inspect", resources: Array(slots.prefix(Self.inspectionCapacity)))
        renderers = BlockingPool(label: "render", resources: Array(slots.suffix(renderCapacity)))
    }

    /// Reads a picture's headers. It has its own workers, so it does not wait behind a render.
    ///
    /// - Parameter isToBeRendered: Whether to refuse a picture that there will never be the memory to render.
    public func inspect(_ path: String, maxPixels: Int, isToBeRendered: Bool = false) async throws -> PictureInfo {
        let request = WorkerRequest.inspect(path: path, maxPixels: maxPixels)
        let reply: WorkerReply
        do {
            reply = try await exchange(request, with: inspectors, inspectionTimeout, memory: Self.inspectionMemory)
        } catch ImagingError.tooLarge {
            reply = try await admitted(timeout: inspectionTimeout) { _ in request }
        }
        guard case .inspected(let facts, let needed) = reply else { throw ImagingError.crashed }
        guard !isToBeRendered || needed <= maxMemory else {
            throw ImagingError.tooLarge(needed: needed, available: maxMemory)
        }
        return facts
    }

    /// Writes and syncs a preview and a thumbnail, replacing any files at those paths. A failure leaves neither.
    ///
    /// Both are upright sRGB JPEGs without metadata, with a long side of 1400 to 2048 and of 400 pixels, unless the
    /// picture is smaller. The pixel limit is `inspect`'s to enforce.
    public func render(_ path: String, preview: String, thumbnail: String) async throws {
        try await write([preview, thumbnail]) {
            .render(path: path, preview: preview, thumbnail: thumbnail, memory: $0)
        }
    }

    /// Writes and syncs a changed copy of a preview that `render` has made.
    public func edit(preview: String, by imageEdit: ImageEdit, to output: String) async throws {
        try await write([output]) { _ in .alter(preview: preview, imageEdit, output: output) }
    }

    /// Writes and syncs a changed copy of an original, whose only metadata is the credit.
    public func print(_ path: String, by imageEdit: ImageEdit, credit: Credit, to output: String) async throws {
        try await write([output]) { .print(path: path, imageEdit, credit, output: output, memory: $0) }
    }

    /// Writes a mosaic as a JPEG.
    public func join(_ mosaic: Mosaic, to output: String) async throws {
        try await write([output]) { _ in .join(mosaic, output: output) }
    }

    private func write(_ outputs: [String], by request: (_ memory: Int) -> WorkerRequest) async throws {
        do {
            guard case .rendered = try await admitted(timeout: renderTimeout, request) else {
                throw ImagingError.crashed
            }
        } catch {
            try? await onDiskThread { for path in outputs { unlink(path) } }
            throw error
        }
    }

    /// The brightness of a thumbnail that `render` has made, or nil if the picture is tiny.
    public func greySquare(ofThumbnail path: String) async throws -> GreySquare? {
        let reply = try await admitted(timeout: renderTimeout) { _ in .squeeze(thumbnail: path) }
        guard case .squeezed(let square) = reply else { throw ImagingError.crashed }
        return square
    }

    private var maxMemory: Int { min(budget.capacity, WorkerLimits.maxMemory) }

    /// Runs a request within the budget. It is tried again with more memory if the picture's headers call for that, or
    /// if the worker turns out to need it.
    private func admitted(timeout: Duration, _ request: (_ memory: Int) -> WorkerRequest) async throws -> WorkerReply {
        var memory = Self.usualMemory
        while true {
            let share = try await budget.reserve(min(memory, maxMemory))
            defer { share.release() }
            do {
                return try await exchange(request(share.bytes), with: renderers, timeout, memory: share.bytes)
            } catch ImagingError.tooLarge(let needed, _) where share.bytes < maxMemory {
                // The margin saves most second attempts, and makes the share grow each time.
                memory = min(max(needed, memory), maxMemory) / 10 * 11
            }
        }
    }

    private func exchange(
        _ request: WorkerRequest, with pool: BlockingPool<WorkerSlot>, _ timeout: Duration, memory: Int
    ) async throws -> WorkerReply {
        let reply: WorkerReply = try await pool.run { try $0.exchange(request, timeout: timeout, memory: memory) }
        if case .failed(let error) = reply { throw error }
        return reply
    }

    /// Ends every worker at once. Requests under way, and any made later, throw `ImagingError.system`.
    public func stop() async {
        try? await onDiskThread { [slots] in
            for slot in slots { slot.stop() }
        }
    }

    var processIDs: [Int32] { slots.compactMap(\.processID) }
}
