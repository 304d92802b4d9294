import Imaging
import Synchronization
import SystemSupport

/// Runs models in child processes, which start on demand and end when idle.
///
/// One worker goes through pictures at a low priority, and another encodes the texts that people are waiting for.
/// Errors are `ModelError`s, `ImagingError`s or `CancellationError`s.
public final class Recogniser: Sendable {
    public enum Priority: Sendable { case background, interactive }

    private typealias Request = RecognitionWorker.Request

    private static let detectionMemory = 560_000_000
    private static let encodingMemory = 200_000_000
    /// A background worker gets little time while the processors are busy.
    private static let timeout = Duration.seconds(600)

    public let folder: ModelFolder
    private let budget: MemoryBudget
    private let idleLifetime: Duration
    private let background, interactive: (slot: WorkerSlot, thread: BlockingPool<Void>)
    /// The memory that the background worker keeps between pictures, and how many requests it has had.
    private let kept = Mutex<(share: MemoryBudget.Reservation?, requestCount: Int)>((nil, 0))

    /// - Parameter command: The executable and arguments of a process that calls `RecognitionWorker.serve()`.
    public init(
        command: [String], folder: ModelFolder, budget: MemoryBudget = MemoryBudget(),
        idleLifetime: Duration = .seconds(10)
    ) {
        (self.folder, self.budget, self.idleLifetime) = (folder, budget, idleLifetime)
        func lane() -> (WorkerSlot, BlockingPool<Void>) {
            (WorkerSlot(command: command, idleLifetime: idleLifetime), BlockingPool(label: "recognise", threads: 1))
        }
        (background, interactive) = (lane(), lane())
    }

    /// Finds the faces and the writing in a preview that `ImagingWorkers` has made.
    public func detect(inPreview path: String) async throws -> Detection {
        guard budget.capacity >= Self.detectionMemory else {
            throw ModelError("recognition needs a server with 1 GB of memory")
        }
        guard case .detected(let detection) = try await run(.detect(preview: path), .background, Self.detectionMemory)
        else { throw ImagingError.crashed }
        return detection
    }

    /// - Parameter path: A JPEG that `ImagingWorkers` has made, best by `faithfulCopy`.
    public func vector(ofPicture path: String) async throws -> [Float] {
        guard case .vector(let vector) = try await run(.encodePicture(path: path), .background, Self.encodingMemory)
        else { throw ImagingError.crashed }
        return vector
    }

    /// - Parameter subject: The part of the text whose familiarity is wanted, if not all of it.
    public func encode(_ text: String, about subject: String? = nil, _ priority: Priority) async throws -> EncodedText {
        let task = Request.Task.encodeText(text, subject: subject ?? text)
        guard case .text(let encoded) = try await run(task, priority, Self.encodingMemory) else {
            throw ImagingError.crashed
        }
        return encoded
    }

    /// Ends the workers at once.
    public func stop() async {
        try? await onDiskThread { [self] in for lane in [background, interactive] { lane.slot.stop() } }
    }

    private func run(_ task: Request.Task, _ priority: Priority, _ memory: Int) async throws -> RecognitionWorker.Reply
    {
        let hasRoom = priority == .background && budget.capacity >= 2 * Self.detectionMemory && budget.waitingCount == 0
        do {
            return try await run(task, priority, memory, keepsMemory: hasRoom)
        } catch ImagingError.tooLarge where hasRoom {
            // Kept memory can be left in pieces that are too small to use. The next worker gives each one back.
            return try await run(task, priority, memory, keepsMemory: false)
        }
    }

    private func run(_ task: Request.Task, _ priority: Priority, _ memory: Int, keepsMemory: Bool) async throws
        -> RecognitionWorker.Reply
    {
        let isBackground = priority == .background
        var share = isBackground ? kept.withLock { $0.share.take() } : nil
        if share == nil { share = try await budget.reserve(keepsMemory ? Self.detectionMemory : memory) }
        defer { if keepsMemory, let share { keep(share) } else { share?.release() } }

        let request = Request(folder: folder.path, isBackground: isBackground, keepsMemory: keepsMemory, task: task)
        let ((slot, thread), limit) = (isBackground ? background : interactive, share?.bytes ?? memory)
        let reply: RecognitionWorker.Reply = try await thread.run {
            try slot.exchange(request, timeout: Self.timeout, memory: limit)
        }
        if case .failed(let error) = reply { throw error }
        if case .lacksModel(let reason) = reply { throw ModelError(reason) }
        return reply
    }

    /// Holds a reservation until the next request, or until the idle worker has ended.
    private func keep(_ share: MemoryBudget.Reservation) {
        let requestCount = kept.withLock { kept in
            kept = (share, kept.requestCount + 1)
            return kept.requestCount
        }
        Task {
            try? await Task.sleep(for: idleLifetime)
            kept.withLock { $0.requestCount == requestCount ? $0.share.take() : nil }?.release()
        }
    }
}

extension ImagingWorkers {
    /// Writes a small copy of an original with next to no loss. A preview's compression would shift a picture's vector.
    public func faithfulCopy(of path: String, to output: String) async throws {
        let nobody = Credit(title: "", creator: "", line: "", licenceURL: "")
        try await print(path, by: ImageEdit(longSide: 1024, quality: 100), credit: nobody, to: output)
    }
}
