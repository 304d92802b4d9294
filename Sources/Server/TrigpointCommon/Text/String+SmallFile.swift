import SystemSupport

extension String {
    /// Reads up to 1 MiB of a file as UTF-8. This blocks the thread.
    package init(smallFile path: String) throws {
        self.init(decoding: try File(reading: path).read(upTo: 1 << 20), as: UTF8.self)
    }
}
