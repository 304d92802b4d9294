import Foundation
import SystemSupport

#if canImport(FoundationNetworking)
    import FoundationNetworking
#endif

// The client's side of tus 1.0.0. `Outbox` builds on it, and adds retries and persistence.
extension Client {
    /// Starts an upload, which the server keeps for a day after its last use.
    public func createUpload(byteCount: Int, fileName: String? = nil) async throws -> UploadID {
        var request = try tusRequest(API.createUpload)
        request.setValue(String(byteCount), forHTTPHeaderField: Tus.lengthHeader)
        if let fileName, !fileName.isEmpty {
            let metadata = "\(Tus.fileNameKey) \(Data(fileName.utf8).base64EncodedString())"
            request.setValue(metadata, forHTTPHeaderField: Tus.metadataHeader)
        }
        let reply = try await send(request).expecting(API.createUpload.statuses)
        // Only the id is taken from the location, so that it cannot lead the token to another host.
        guard let name = reply.header("Location")?.split(separator: "/").last, let id = UploadID(String(name)) else {
            throw reply.unexpected("no upload's location")
        }
        return id
    }

    /// How many bytes of an upload the server has. Nil when it has expired or has become part of a report.
    public func offset(of upload: UploadID) async throws -> Int? {
        let reply = try await send(tusRequest(API.uploadOffset, upload))
        return [404, 410].contains(reply.status) ? nil : try reply.expecting([200, 204]).uploadOffset()
    }

    /// Sends a file from `offset` to its end, a few megabytes at a time, or less where a proxy demands it.
    ///
    /// After an error, ask for `offset(of:)` and call it again. Then name the upload in `ReportDraft.uploads`.
    ///
    /// - Parameter progress: Called with the offset in the file that has been reached.
    public func upload(
        _ file: URL, to upload: UploadID, from offset: Int = 0, progress: (@Sendable (Int) -> Void)? = nil
    ) async throws {
        let file = try await onDiskThread { try File(reading: file.path) }
        var offset = offset
        var hasJustRealigned = false
        while case let chunk = try await read(file, at: offset), !chunk.isEmpty {
            let reply = try await append(chunk, to: upload, at: offset, progress: progress)
            if reply.status == 413, reply.problem == nil, chunkSize.shrink(below: chunk.count) { continue }
            // The last bytes of a broken request can reach the server after it has told its offset.
            if reply.status == 409, !hasJustRealigned, let actual = try await self.offset(of: upload) {
                (offset, hasJustRealigned) = (actual, true)
                continue
            }
            let stored = try reply.expecting(API.appendToUpload.statuses).uploadOffset()
            guard stored > offset, stored <= offset + chunk.count else { throw reply.unexpected("a wrong offset") }
            (offset, hasJustRealigned) = (stored, false)
            progress?(offset)
        }
    }

    /// Discards an upload that no report will name, sooner than it would expire.
    public func cancelUpload(_ upload: UploadID) async throws {
        try await send(tusRequest(API.cancelUpload, upload)).expecting(API.cancelUpload.statuses)
    }

    private func read(_ file: File, at offset: Int) async throws -> Data {
        try await onDiskThread {
            guard offset >= 0 else { throw SystemError("read \(file.path)", code: EINVAL) }
            return Data(try file.read(upTo: chunkSize.bytes, at: offset))
        }
    }

    private func append(
        _ chunk: Data, to upload: UploadID, at offset: Int, progress: (@Sendable (Int) -> Void)?
    ) async throws -> Reply {
        var request = try tusRequest(API.appendToUpload, upload)
        request.setValue(Tus.mediaType, forHTTPHeaderField: "Content-Type")
        request.setValue(String(offset), forHTTPHeaderField: Tus.offsetHeader)
        request.httpBody = chunk
        return try await send(request) { progress?(offset + $0) }
    }

    private func tusRequest<Input>(_ endpoint: Endpoint<Input, NoBody>, _ upload: UploadID? = nil) throws -> URLRequest
    {
        var request = try request(endpoint, [Argument(.upload, upload)])
        request.setValue(Tus.version, forHTTPHeaderField: Tus.resumableHeader)
        return request
    }
}

extension Reply {
    fileprivate func uploadOffset() throws -> Int {
        guard let offset = header(Tus.offsetHeader).flatMap({ Int($0) }), offset >= 0 else { throw unexpected() }
        return offset
    }
}
