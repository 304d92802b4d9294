import CArchive

public struct ZIPError: Error, Equatable, CustomStringConvertible {
    /// libarchive's error message.
    public let description: String

    init(_ archive: OpaquePointer?) {
        description = archive.flatMap(archive_error_string).map { String(cString: $0) } ?? "the archive cannot be read"
    }
}
