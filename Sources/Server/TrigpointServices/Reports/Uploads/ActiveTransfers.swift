import HTTPBody
import TrigpointAPI

/// The requests that are sending bytes to this server now.
///
/// When a phone loses its signal, nothing tells the server: the request just hangs, with bytes that are not yet
/// committed. The phone's next request settles it, so that those bytes count and the upload goes on after them.
actor ActiveTransfers {
    private var underWay: [UploadID: (body: RequestBody, task: Task<Upload, any Error>)] = [:]

    func run(
        _ id: UploadID, reading body: RequestBody, _ work: @escaping @Sendable () async throws -> Upload
    ) async throws -> Upload {
        await settle(id)
        let task = Task {
            defer { underWay[id] = nil }
            return try await work()
        }
        underWay[id] = (body, task)
        return try await task.value
    }

    /// Ends any request that is still sending to this upload, and waits until what it brought is stored.
    func settle(_ id: UploadID) async {
        while let (body, task) = underWay[id] {
            let interruption = Task {
                // Bytes from just before the cut may still be on their way through the kernel.
                try await Task.sleep(for: .milliseconds(250))
                body.interrupt()
            }
            _ = await task.result
            interruption.cancel()
        }
    }
}
