import Foundation
import SystemSupport

#if canImport(FoundationNetworking)
    import FoundationNetworking
#endif

extension Client {
    /// Downloads an endpoint's reply to a file, in constant memory. The destination is replaced only once all of it has
    /// arrived.
    ///
    ///     try await client.download(API.export, [Argument(.project, "demo"), Argument(.format, "pdf")], to: file)
    public func download(_ endpoint: Endpoint<NoBody, FileBytes>, _ arguments: [Argument], to destination: URL)
        async throws
    {
        let partial = "\(destination.path).\(UUID().uuidString.prefix(8)).part"
        let file = try await onDiskThread { try File(creating: partial) }
        defer { FileSystem.discard(partial) }
        var request = try request(endpoint, arguments)
        // A large export can take a while to send its first byte.
        request.timeoutInterval = 600
        let reply = try await waitingOutOverload {
            try await Transport.shared.send(request, to: server, onSent: nil) { try file.append($0) }
        }
        try reply.expecting([200])
        // A Wi-Fi login page says 200 too.
        guard reply.header("Content-Disposition") != nil else { throw reply.unexpected() }
        try await onDiskThread {
            try file.sync()
            try FileSystem.move(partial, to: destination.path)
        }
    }

    /// Uploads a file of any size, in constant memory.
    ///
    /// - Parameter onSent: Called on any thread with the number of bytes sent so far.
    public func upload<Output: Decodable>(
        _ file: URL, to endpoint: Endpoint<FileBytes, Output>, _ arguments: Argument...,
        onSent: (@Sendable (Int) -> Void)? = nil
    ) async throws -> Output {
        var request = try request(endpoint, arguments)
        // The server can work on a large file for long before it answers.
        request.timeoutInterval = 3600
        request.setValue("application/octet-stream", forHTTPHeaderField: "Content-Type")
        let reply = try await waitingOutOverload {
            try await Transport.shared.send(request, to: server, onSent: onSent, file: file)
        }
        return try reply.expecting(endpoint.statuses).decoded()
    }

    /// Sends a small file, such as one of parcels or tasks.
    public func call<Output: Decodable>(_ endpoint: Endpoint<FileBytes, Output>, _ arguments: Argument..., file: Data)
        async throws -> Output
    {
        var request = try request(endpoint, arguments)
        request.httpBody = file
        request.setValue("application/octet-stream", forHTTPHeaderField: "Content-Type")
        return try await send(request).expecting(endpoint.statuses).decoded()
    }
}
