import CArchive

public struct ZIPError: Error, Equatable, CustomStringConvertible {
    /// libarchive's error message, or the limit that the archive passes.
    public let description: String
    /// Whether the archive may be sound, but would take too much memory.
    public private(set) var isOverLimit = false

    init(overLimit description: String) { (self.description, isOverLimit) = (description, true) }

    init(_ archive: OpaquePointer?) {
        description = archive.flatMap(archive_error_string).map { String(cString: $0) } ?? "the archive cannot be read"
    }
}
