import Formats

/// A kind of record that can be exported as rows: reports, paths, areas or tasks.
protocol Layer: Sendable {
    /// The geometry type, as GDAL names it.
    var geometryType: String { get }
    /// Returns the column names of all rows, which CSV needs for its header.
    func columns() async throws -> [String]
    /// The columns that hold dates or times.
    var dateColumns: Set<String> { get }
    /// Passes the rows to `visit`, a few at a time and in order.
    ///
    /// - Parameter encode: Prepares some rows. It may run for several pages at once.
    func forEachPage<Page: Sendable>(
        as encode: @escaping @Sendable ([FlatFeature]) -> Page, visit: (Page) async throws -> Void) async throws
}

extension Layer {
    func writeFile(with writer: any FeatureWriter, to sink: ([UInt8]) async throws -> Void) async throws {
        try await sink(Array(writer.opening.utf8))
        var isFirst = true
        try await forEachPage {
            writer.bytes(of: $0)
        } visit: { rows in
            guard !rows.isEmpty else { return }
            try await sink(isFirst ? rows : Array(writer.separator.utf8) + rows)
            isFirst = false
        }
        try await sink(Array(writer.closing.utf8))
    }
}
