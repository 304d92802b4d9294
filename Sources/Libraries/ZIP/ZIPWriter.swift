import CArchive
import Foundation

/// Writes a ZIP file of any size in chunks. Memory stays constant if the output is taken as it is produced.
///
/// `Sendable` is unchecked because only one task uses it, awaiting each step before the next.
final class ZIPWriter: @unchecked Sendable {
    private let archive: OpaquePointer
    private var output: [UInt8] = []

    init() throws(ZIPError) {
        guard let archive = archive_write_new() else { throw ZIPError(nil) }
        self.archive = archive
        try check(archive_write_set_format_zip(archive))
        try check(archive_write_set_bytes_per_block(archive, 0))
        let collect: @convention(c) (OpaquePointer?, UnsafeMutableRawPointer?, UnsafeRawPointer?, Int) -> Int = {
            guard let context = $1 else { return -1 }
            Unmanaged<ZIPWriter>.fromOpaque(context).takeUnretainedValue().output +=
                UnsafeRawBufferPointer(start: $2, count: $3)
            return $3
        }
        try check(archive_write_open(archive, Unmanaged.passUnretained(self).toOpaque(), nil, collect, nil))
    }

    deinit {
        // Otherwise freeing would finish the archive, and call back into this object.
        archive_write_fail(archive)
        archive_write_free(archive)
    }

    /// Starts the next file in the archive.
    ///
    /// - Parameter size: Its size in bytes, or nil if that is not known yet.
    func beginFile(_ name: String, size: Int?, modified: Date, compressing: Bool) throws(ZIPError) {
        try check(
            compressing
                ? archive_write_zip_set_compression_deflate(archive) : archive_write_zip_set_compression_store(archive))
        let entry = archive_entry_new()
        defer { archive_entry_free(entry) }
        archive_entry_set_mode(entry, S_IFREG | 0o644)
        archive_entry_set_mtime(entry, Int(modified.timeIntervalSince1970), 0)
        if let size { archive_entry_set_size(entry, Int64(size)) }
        try check(
            withUTF8Locale {
                archive_entry_set_pathname(entry, name)
                return archive_write_header(archive, entry)
            })
    }

    func append(_ bytes: [UInt8]) throws(ZIPError) {
        guard bytes.isEmpty || archive_write_data(archive, bytes, bytes.count) == bytes.count else {
            throw ZIPError(archive)
        }
    }

    func finish() throws(ZIPError) { try check(archive_write_close(archive)) }

    /// Returns the bytes written since the last call.
    func takeOutput() -> [UInt8] {
        defer { output = [] }
        return output
    }

    private func check(_ status: Int32) throws(ZIPError) {
        guard status == ARCHIVE_OK else { throw ZIPError(archive) }
    }
}
