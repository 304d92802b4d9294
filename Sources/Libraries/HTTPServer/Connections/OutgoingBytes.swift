import CMicrohttpd

/// The bytes of a streamed response that the library has not taken yet.
struct OutgoingBytes {
    enum End { case complete, failed }

    private static let capacity = 512 * 1024

    var end: End?
    var writer: CheckedContinuation<Void, Never>?
    private var bytes: ArraySlice<UInt8> = []

    var isFull: Bool { bytes.count >= Self.capacity }

    mutating func append(_ more: [UInt8]) { bytes = (Array(bytes) + more)[...] }

    /// Moves bytes into the buffer and returns their number, which is zero if none are ready. At the end of the stream
    /// it returns libmicrohttpd's code for success (-1) or failure (-2).
    mutating func move(to buffer: UnsafeMutableRawBufferPointer) -> Int {
        let count = min(bytes.count, buffer.count)
        guard count > 0 || end == nil else { return end == .complete ? -1 : -2 }
        bytes.prefix(count).withUnsafeBytes { buffer.copyMemory(from: $0) }
        bytes = bytes.dropFirst(count)
        return count
    }
}

let readStream: MHD_ContentReaderCallback = { context, _, buffer, capacity in
    guard let context else { return -2 }
    return Unmanaged<Exchange>.fromOpaque(context).takeUnretainedValue()
        .fill(UnsafeMutableRawBufferPointer(start: buffer, count: capacity))
}
