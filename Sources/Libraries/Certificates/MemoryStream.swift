import CCrypto

/// Adapts memory to the BIO streams through which libcrypto reads and writes its formats.
enum MemoryStream {
    static func reading(_ text: String, _ read: (OpaquePointer) -> OpaquePointer?) -> OpaquePointer? {
        text.withCString { characters in
            guard let stream = BIO_new_mem_buf(characters, -1) else { return nil }
            defer { BIO_free(stream) }
            return read(stream)
        }
    }

    static func writing(_ write: (OpaquePointer) -> Int32) throws(CertificateError) -> [UInt8] {
        let stream = try requireObject(BIO_new(BIO_s_mem()), "open a stream")
        defer { BIO_free(stream) }
        try check(write(stream), "write to a stream")
        var bytes = [UInt8](repeating: 0, count: BIO_ctrl_pending(stream))
        try check(BIO_read(stream, &bytes, Int32(clamping: bytes.count)), "read from a stream")
        return bytes
    }
}
