import CArchive
import Foundation
import SystemSupport

/// Feeds a file to libarchive, and can stop doing so. libarchive itself has no limit for an archive's directory, all of
/// which it keeps in memory.
final class ZIPSource {
    /// How many more bytes libarchive may read. It is negative once it has asked for more.
    var room = Int.max

    private let file: File
    private let buffer: UnsafeMutableRawBufferPointer

    init(path: String) throws(ZIPError) {
        do { file = try File(reading: path) } catch { throw ZIPError(nil) }
        buffer = .allocate(byteCount: 256 * 1024, alignment: 16)
    }

    deinit { buffer.deallocate() }

    /// Returns libarchive's status. The source must outlive the archive.
    func open(_ archive: OpaquePointer) -> Int32 {
        archive_read_set_callback_data(archive, Unmanaged.passUnretained(self).toOpaque())
        archive_read_set_read_callback(archive) { _, context, start in source(context)?.fill(start) ?? -1 }
        archive_read_set_seek_callback(archive) { _, context, offset, origin in
            source(context).map { Int64(lseek($0.file.descriptor, off_t(offset), origin)) } ?? -1
        }
        return archive_read_open1(archive)
    }

    private func fill(_ start: UnsafeMutablePointer<UnsafeRawPointer?>?) -> Int {
        start?.pointee = UnsafeRawPointer(buffer.baseAddress)
        let count = try? systemCall("read an archive") { read(file.descriptor, buffer.baseAddress, buffer.count) }
        room -= count ?? 0
        return room < 0 ? -1 : count ?? -1
    }
}

private func source(_ context: UnsafeMutableRawPointer?) -> ZIPSource? {
    context.map { Unmanaged<ZIPSource>.fromOpaque($0).takeUnretainedValue() }
}
