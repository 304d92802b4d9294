import SystemSupport

extension String {
    /// Blocks.
    package init(smallFile path: String) throws {
        self.init(decoding: try File(reading: path).read(upTo: 1 << 20), as: UTF8.self)
    }
}
