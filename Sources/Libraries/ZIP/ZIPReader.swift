import CArchive
import Foundation
import SystemSupport

/// Reads a ZIP file by its central directory, as `unzip` does. Every method blocks.
public final class ZIPReader {
    public struct Entry: Sendable {
        public let name: String
        /// Whether it is a regular file, and not a link or a device.
        public let isPlainFile: Bool
        /// The unpacked size that the archive claims.
        public let size: Int
    }

    public static let signature: [UInt8] = [0x50, 0x4B, 3, 4]

    private let archive: OpaquePointer

    public init(path: String) throws(ZIPError) {
        guard let archive = archive_read_new() else { throw ZIPError(nil) }
        self.archive = archive
        archive_read_support_format_zip_seekable(archive)
        // Otherwise libarchive would hide the metadata entries that macOS adds.
        archive_read_set_format_option(archive, "zip", "mac-ext", nil)
        guard archive_read_open_filename(archive, path, 256 * 1024) == ARCHIVE_OK else { throw ZIPError(archive) }
    }

    deinit { archive_read_free(archive) }

    /// Moves to the next entry, skipping folders. Returns nil at the end.
    public func nextEntry() throws(ZIPError) -> Entry? {
        while true {
            var entry: OpaquePointer?
            let (status, name) = withUTF8Locale {
                (
                    archive_read_next_header(archive, &entry),
                    entry.flatMap(archive_entry_pathname).map { String(cString: $0) }
                )
            }
            if status == ARCHIVE_EOF { return nil }
            guard status == ARCHIVE_OK || status == ARCHIVE_WARN else { throw ZIPError(archive) }
            let kind = archive_entry_mode(entry) & S_IFMT
            // `unzip` extracts a "folder" that has content as a file, so such an entry must not go unseen.
            if kind == S_IFDIR, archive_entry_size(entry) == 0 { continue }
            return Entry(
                name: name ?? "(a name that is not text)", isPlainFile: kind == S_IFREG,
                size: Int(archive_entry_size(entry)))
        }
    }

    /// Reads the next chunk of the current entry, or returns nil at its end. Throws if the entry is damaged.
    public func nextChunk() throws(ZIPError) -> [UInt8]? {
        var count = 0
        let bytes = [UInt8](unsafeUninitializedCapacity: 64 * 1024) { buffer, filled in
            count = archive_read_data(archive, buffer.baseAddress, buffer.count)
            filled = max(count, 0)
        }
        guard count >= 0 else { throw ZIPError(archive) }
        return count == 0 ? nil : bytes
    }
}
