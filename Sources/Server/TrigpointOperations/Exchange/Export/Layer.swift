import Formats

/// One kind of thing that can be exported as rows.
protocol Layer: Sendable {
    /// As GDAL names it.
    var geometryType: String { get }
    /// Of all rows, which CSV must know beforehand.
    func columns() async throws -> [String]
    /// Hands on the text of some rows at a time.
    func write(with writer: any FeatureWriter, _ take: ([UInt8]) async throws -> Void) async throws
}

extension Layer {
    func writeFile(with writer: any FeatureWriter, to sink: ([UInt8]) async throws -> Void) async throws {
        try await sink(Array(writer.opening.utf8))
        var isFirst = true
        try await write(with: writer) { rows in
            guard !rows.isEmpty else { return }
            try await sink(isFirst ? rows : Array(writer.separator.utf8) + rows)
            isFirst = false
        }
        try await sink(Array(writer.closing.utf8))
    }
}
