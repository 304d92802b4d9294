import Imaging
import SystemSupport

/// Runs models in child processes, which start on demand and end when idle.
///
/// One worker goes through pictures at the lowest priority, and another answers people who are waiting. Errors are
/// `ModelError`s, `ImagingError`s or `CancellationError`s.
public final class Recogniser: Sendable {
    public enum Priority: Sendable { case background, interactive }

    private typealias Request = RecognitionWorker.Request

    private static let detectionMemory = 560_000_000
    private static let encodingMemory = 160_000_000
    /// A background worker gets no time while the processors are busy.
    private static let timeout = Duration.seconds(600)

    public let folder: ModelFolder
    private let budget: MemoryBudget
    private let slots: [Priority: (slot: WorkerSlot, thread: BlockingPool<Void>)]

    /// - Parameter command: The executable and arguments of a process that calls `RecognitionWorker.serve()`.
    public init(
        command: [String], folder: ModelFolder, budget: MemoryBudget = MemoryBudget(),
        idleLifetime: Duration = .seconds(10)
    ) {
        (self.folder, self.budget) = (folder, budget)
        slots = [Priority.background, .interactive].reduce(into: [:]) {
            $0[$1] = (
                WorkerSlot(command: command, idleLifetime: idleLifetime), BlockingPool(label: "recognise", threads: 1)
            )
        }
    }

    /// Finds the faces and the writing in a preview that `ImagingWorkers` has made.
    public func detect(inPreview path: String, _ priority: Priority) async throws -> Detection {
        guard budget.capacity >= Self.detectionMemory else {
            throw ModelError("recognition needs a server with 1 GB of memory")
        }
        guard case .detected(let detection) = try await run(.detect(preview: path), priority, Self.detectionMemory)
        else { throw ImagingError.crashed }
        return detection
    }

    public func vector(ofPreview path: String, _ priority: Priority) async throws -> [Float] {
        guard case .vector(let vector) = try await run(.encodePicture(preview: path), priority, Self.encodingMemory)
        else { throw ImagingError.crashed }
        return vector
    }

    /// - Parameter words: The part of the text that must be made of words, if it is to get a vector.
    public func encode(_ text: String, ifLanguage words: String? = nil, _ priority: Priority) async throws
        -> EncodedText
    {
        guard case .text(let encoded) = try await run(.encodeText(text, words: words), priority, Self.encodingMemory)
        else { throw ImagingError.crashed }
        return encoded
    }

    /// Ends the workers at once.
    public func stop() async {
        try? await onDiskThread { [slots] in for (slot, _) in slots.values { slot.stop() } }
    }

    private func run(_ task: Request.Task, _ priority: Priority, _ memory: Int) async throws -> RecognitionWorker.Reply
    {
        guard let (slot, thread) = slots[priority] else { throw ImagingError.crashed }
        let share = try await budget.reserve(memory)
        defer { share.release() }
        // The background worker keeps the small models loaded, whatever it is asked next.
        let (request, limit) = (
            Request(folder: folder.path, isBackground: priority == .background, task: task),
            max(share.bytes, Self.detectionMemory / 2)
        )
        let reply: RecognitionWorker.Reply = try await thread.run {
            try slot.exchange(request, timeout: Self.timeout, memory: limit)
        }
        if case .failed(let error) = reply { throw error }
        if case .lacksModel(let reason) = reply { throw ModelError(reason) }
        return reply
    }
}
