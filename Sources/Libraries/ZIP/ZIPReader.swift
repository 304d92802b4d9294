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

    /// The most that is unpacked of an entry in LZMA or the like, whose decoder may keep all that it has unpacked.
    private static let maxWindowBytes = 32_000_000

    private let archive: OpaquePointer
    private let source: ZIPSource
    private let maxDirectoryBytes: Int
    /// How much more may be unpacked of the current entry.
    private var room = Int.max

    /// Opens an archive.
    ///
    /// - Parameter maxDirectoryBytes: The limit for its list of files, which takes up to five times that in memory. The
    ///   default is enough for some 40,000 files.
    public init(path: String, maxDirectoryBytes: Int = 4_000_000) throws(ZIPError) {
        (source, self.maxDirectoryBytes) = (try ZIPSource(path: path), maxDirectoryBytes)
        guard let archive = archive_read_new() else { throw ZIPError(nil) }
        self.archive = archive
        archive_read_support_format_zip_seekable(archive)
        // Otherwise libarchive would hide the metadata entries that macOS adds.
        archive_read_set_format_option(archive, "zip", "mac-ext", nil)
        guard source.open(archive) == ARCHIVE_OK else { throw ZIPError(archive) }
    }

    deinit { archive_read_free(archive) }

    /// Moves to the next entry, skipping folders. Returns nil at the end.
    public func nextEntry() throws(ZIPError) -> Entry? {
        defer { source.room = .max }
        while true {
            var entry: OpaquePointer?
            source.room = maxDirectoryBytes
            let (status, name) = withUTF8Locale {
                (
                    archive_read_next_header(archive, &entry),
                    entry.flatMap(archive_entry_pathname).map { String(cString: $0) }
                )
            }
            guard source.room >= 0 else { throw ZIPError(overLimit: "it lists too many files") }
            if status == ARCHIVE_EOF { return nil }
            guard status == ARCHIVE_OK || status == ARCHIVE_WARN else { throw ZIPError(archive) }
            let kind = archive_entry_mode(entry) & S_IFMT
            // `unzip` extracts a "folder" that has content as a file, so such an entry must not go unseen.
            if kind == S_IFDIR, archive_entry_size(entry) == 0 { continue }
            let method = archive_format_name(archive).map { String(cString: $0) } ?? ""
            room = ["lzma", "xz", "ppmd", "zstd"].contains(where: method.contains) ? Self.maxWindowBytes : .max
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
        room -= count
        guard room >= 0 else { throw ZIPError(overLimit: "a file of more than 32 MB must be compressed with Deflate") }
        return count == 0 ? nil : bytes
    }
}
