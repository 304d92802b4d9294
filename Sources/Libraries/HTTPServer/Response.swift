import CMicrohttpd
import Foundation
import SystemSupport

public struct Response: Sendable {
    public enum Body: Sendable {
        case data(Data)
        /// A file, which is never loaded into memory as a whole. Without TLS, the kernel sends it directly.
        case file(File)
        case part(Range<Int>, of: File)
        /// A body that is produced while it is sent. If the closure throws, the connection is broken off, so that the
        /// client cannot mistake a partial body for a complete one.
        case stream(@Sendable (ResponseStream) async throws -> Void)
    }

    public var status: Int
    public var headers: Headers
    public var body: Body
    /// An object that is released when the response has been sent, or its client has gone.
    public var retained: (any AnyObject & Sendable)?

    public init(status: Int = 200, headers: Headers = [:], body: Body = .data(Data())) {
        self.status = status
        self.headers = headers
        self.body = body
    }

    func queue(on connection: OpaquePointer, for exchange: Exchange? = nil) -> MHD_Result {
        guard let response = makeLibraryResponse(for: exchange) else { return .NO }
        defer { MHD_destroy_response(response) }
        // libmicrohttpd rejects values that contain a line break, which prevents header injection.
        for (name, value) in headers.fields { MHD_add_response_header(response, name, value) }
        return MHD_queue_response(connection, UInt32(clamping: status), response)
    }

    private func makeLibraryResponse(for exchange: Exchange?) -> OpaquePointer? {
        switch body {
        case .data(let data):
            return data.withUnsafeBytes {
                MHD_create_response_from_buffer($0.count, .init(mutating: $0.baseAddress), .RESPMEM_MUST_COPY)
            }
        case .file(let file): return (try? file.size()).flatMap { makeLibraryResponse(sending: 0..<$0, of: file) }
        case .part(let bytes, let file): return makeLibraryResponse(sending: bytes, of: file)
        case .stream:
            // The daemon holds the exchange until the library is done with the request.
            let context = exchange.map { Unmanaged.passUnretained($0).toOpaque() }
            return MHD_create_response_from_callback(.max, 64 * 1024, readStream, context, nil)
        }
    }

    private func makeLibraryResponse(sending bytes: Range<Int>, of file: File) -> OpaquePointer? {
        // The library closes the descriptor that it is given.
        guard case let copy = fcntl(file.descriptor, F_DUPFD_CLOEXEC, 0), copy >= 0 else { return nil }
        return MHD_create_response_from_fd_at_offset64(UInt64(bytes.count), copy, UInt64(clamping: bytes.lowerBound))
    }
}
