import HTTPBody
import TrigpointAPI

/// Tracks the requests that are currently sending bytes to resumable uploads.
///
/// When a phone loses its signal, its request hangs with bytes that are not yet committed. The phone's next request
/// interrupts that one, so that those bytes are stored and the upload resumes after them.
actor ActiveTransfers {
    private var inProgress: [UploadID: (body: RequestBody, task: Task<Upload, any Error>)] = [:]

    func run(
        _ id: UploadID, reading body: RequestBody, _ work: @escaping @Sendable () async throws -> Upload
    ) async throws -> Upload {
        await interruptAndWait(id)
        let task = Task {
            defer { inProgress[id] = nil }
            return try await work()
        }
        inProgress[id] = (body, task)
        return try await task.value
    }

    /// Interrupts any request that is still sending to this upload, and waits until its bytes are stored.
    func interruptAndWait(_ id: UploadID) async {
        while let (body, task) = inProgress[id] {
            let interruption = Task {
                // Bytes sent just before the connection dropped may still be in the kernel's buffers.
                try await Task.sleep(for: .milliseconds(250))
                body.interrupt()
            }
            _ = await task.result
            interruption.cancel()
        }
    }
}
