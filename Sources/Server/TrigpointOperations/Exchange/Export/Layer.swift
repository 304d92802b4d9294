import Formats

/// A kind of record that can be exported as rows: reports, paths or areas.
protocol Layer: Sendable {
    /// The geometry type, as GDAL names it.
    var geometryType: String { get }
    /// Returns the column names of all rows, which CSV needs for its header.
    func columns() async throws -> [String]
    /// Encodes the rows with `writer`, and passes the bytes to `emit` a few rows at a time.
    func write(with writer: any FeatureWriter, _ emit: ([UInt8]) async throws -> Void) async throws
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
