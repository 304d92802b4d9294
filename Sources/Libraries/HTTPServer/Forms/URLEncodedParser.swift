import CMicrohttpd
import HTTPBody

/// Wraps libmicrohttpd's parser of URL-encoded forms. It points into its connection, and must not outlive it.
final class URLEncodedParser: FormParser {
    /// A number of bytes greater than the library holds back while it waits for the rest of an escape.
    private static let lookahead = 256

    private var processor: OpaquePointer?
    private var pieces: [FormPiece] = []
    private var hasInput = false
    private var lastPart: FormPiece?

    /// The number of bytes still to be passed to the library one at a time. A part that is announced without bytes is
    /// either empty or still to come, and its first bytes would look just like a new part of the same name.
    private var bytesToTrickle = 0
    private var isTrickling = false

    init?(connection: OpaquePointer) {
        let receive: MHD_PostDataIterator = { context, _, name, _, _, _, data, offset, size in
            guard let context, let name else { return .NO }
            let parser = Unmanaged<URLEncodedParser>.fromOpaque(context).takeUnretainedValue()
            let part = FormPiece.part(name: String(cString: name), fileName: nil)
            parser.receive(UnsafeRawBufferPointer(start: data, count: size), of: part, isStart: offset == 0)
            return .YES
        }
        processor = MHD_create_post_processor(connection, 64 * 1024, receive, Unmanaged.passUnretained(self).toOpaque())
        if processor == nil { return nil }
    }

    deinit { if let processor { MHD_destroy_post_processor(processor) } }

    func parse(_ bytes: UnsafeRawBufferPointer) throws(RequestBody.Failure) -> [FormPiece] {
        var rest = bytes
        while let start = rest.baseAddress, !rest.isEmpty {
            (hasInput, isTrickling) = (true, bytesToTrickle > 0)
            bytesToTrickle = max(bytesToTrickle - 1, 0)
            let count = isTrickling ? 1 : rest.count
            guard MHD_post_process(processor, start.assumingMemoryBound(to: CChar.self), count) == .YES else {
                throw .malformedForm
            }
            rest = UnsafeRawBufferPointer(rebasing: rest[count...])
        }
        return exchange(&pieces, with: [])
    }

    func finish() throws(RequestBody.Failure) -> [FormPiece] {
        isTrickling = bytesToTrickle > 0
        guard MHD_destroy_post_processor(processor.take()) == .YES, lastPart != nil || !hasInput else {
            throw .malformedForm
        }
        return exchange(&pieces, with: [])
    }

    private func receive(_ bytes: UnsafeRawBufferPointer, of part: FormPiece, isStart: Bool) {
        if isStart, bytes.isEmpty || !isTrickling || part != lastPart { pieces.append(part) }
        if !bytes.isEmpty { pieces.append(.bytes(Array(bytes))) }
        (lastPart, bytesToTrickle) = (part, isStart && bytes.isEmpty ? Self.lookahead : 0)
    }
}
