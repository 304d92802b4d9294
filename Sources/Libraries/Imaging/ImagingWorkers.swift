import Foundation
import SystemSupport

/// Reads and renders pictures in child processes, so that a file which crashes or stalls a decoder fails alone.
///
/// Workers start on demand and end when idle. Every error thrown is an `ImagingError`.
public final class ImagingWorkers: Sendable {
    /// The number of workers for inspections. An inspection takes a millisecond; the second worker is for when the
    /// first one stalls.
    private static let inspectionCapacity = 2

    /// How many renders run at once. Others wait their turn, and their timeout starts when it comes.
    public let renderCapacity = min(ProcessInfo.processInfo.activeProcessorCount, 8)

    private let inspectionTimeout, renderTimeout: Duration
    private let inspectors, renderers: BlockingPool<WorkerSlot>
    private let slots: [WorkerSlot]

    /// Creates the pool. No worker starts until it is needed.
    ///
    /// - Parameter command: The executable and arguments of a process that calls `ImagingWorker.serve()`.
    public init(
        command: [String], inspectionTimeout: Duration = .seconds(10), renderTimeout: Duration = .seconds(60),
        idleLifetime: Duration = .seconds(2)
    ) {
        self.inspectionTimeout = inspectionTimeout
        self.renderTimeout = renderTimeout
        slots = (0..<Self.inspectionCapacity + renderCapacity).map { _ in
            WorkerSlot(command: command, idleLifetime: idleLifetime)
        }
        inspectors = BlockingPool(label: "inspect", resources: Array(slots.prefix(Self.inspectionCapacity)))
        renderers = BlockingPool(label: "render", resources: Array(slots.suffix(renderCapacity)))
    }

    /// Reads a picture's headers. It has its own workers, so it never waits behind a render.
    public func inspect(_ path: String, maxPixels: Int) async throws -> PictureInfo {
        try await inspectors.run { [inspectionTimeout] slot in
            switch try slot.exchange(.inspect(path: path, maxPixels: maxPixels), timeout: inspectionTimeout) {
            case .inspected(let facts): return facts
            case .failed(let error): throw error
            case .rendered, .measured: throw ImagingError.crashed
            }
        }
    }

    /// Writes and syncs a preview and a thumbnail, replacing any files at those paths. A failure leaves neither.
    ///
    /// Both are upright sRGB JPEGs without metadata, with a long side of 1400 to 2048 and of 400 pixels, unless the
    /// picture is smaller. The pixel limit is `inspect`'s to enforce.
    public func render(_ path: String, preview: String, thumbnail: String) async throws {
        try await write([preview, thumbnail], by: .render(path: path, preview: preview, thumbnail: thumbnail))
    }

    /// Writes and syncs a changed copy of a preview that `render` has made.
    public func edit(preview: String, by imageEdit: ImageEdit, to output: String) async throws {
        try await write([output], by: .alter(preview: preview, imageEdit, output: output))
    }

    private func write(_ outputs: [String], by request: WorkerRequest) async throws {
        try await renderers.run { [renderTimeout] slot in
            do {
                switch try slot.exchange(request, timeout: renderTimeout) {
                case .rendered: return
                case .failed(let error): throw error
                case .inspected, .measured: throw ImagingError.crashed
                }
            } catch {
                for path in outputs { unlink(path) }
                throw error
            }
        }
    }

    /// The perceptual hash of a thumbnail that `render` has made, or nil if the picture is almost featureless.
    public func perceptualHash(ofThumbnail path: String) async throws -> PerceptualHash? {
        try await renderers.run { [renderTimeout] slot in
            switch try slot.exchange(.computePerceptualHash(thumbnail: path), timeout: renderTimeout) {
            case .measured(let perceptualHash): return perceptualHash
            case .failed(let error): throw error
            case .inspected, .rendered: throw ImagingError.crashed
            }
        }
    }

    /// Ends every worker at once. Requests under way, and any made later, throw `ImagingError.system`.
    public func stop() async {
        try? await onDiskThread { [slots] in
            for slot in slots { slot.stop() }
        }
    }

    var processIDs: [Int32] { slots.compactMap(\.processID) }
}
