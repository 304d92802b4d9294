import ZIP

/// One XML file inside a workbook, read as a stream of events. Every method blocks.
final class WorkbookPart {
    /// The limit for a sheet or its texts when unpacked, which guards against ZIP bombs.
    static let maxBytes = 2_000_000_000

    private let name: String
    private let archive: ZIPReader
    private let stream = XMLStream(maxTextBytes: 2 * TableLimits().maxRowBytes)
    private let size, maxBytes: Int
    private var offset = 0
    private var isAtEnd = false

    /// Returns nil if the workbook has no such part.
    init?(_ name: String, in path: String, maxBytes: Int = WorkbookPart.maxBytes) throws {
        let (archive, size) = try Self.damaged { () throws(ZIPError) in
            let archive = try ZIPReader(path: path)
            while let entry = try archive.nextEntry() {
                if entry.name.replacing("\\", with: "/").lowercased() == name.lowercased() {
                    return (archive, Int?.some(entry.size))
                }
            }
            return (archive, nil)
        }
        guard let size else { return nil }
        (self.name, self.archive, self.size, self.maxBytes) = (name, archive, size, maxBytes)
    }

    var progress: Double { min(Double(offset) / Double(max(size, 1)), 1) }

    /// Returns the next events, or nil at the end.
    func next() throws -> [XMLStream.Event]? {
        guard !isAtEnd else { return nil }
        let bytes = try Self.damaged { () throws(ZIPError) in try archive.nextChunk() }
        (offset, isAtEnd) = (offset + (bytes?.count ?? 0), bytes == nil)
        guard max(offset, size) <= maxBytes else {
            throw FormatError("The workbook’s \(name) unpacks to more than \(maxBytes / 1_000_000) MB. Split it.")
        }
        do { return try stream.read(bytes).map(\.event) } catch {
            throw FormatError("The workbook’s \(name) is damaged. \(error)")
        }
    }

    func forEachEvent(_ visit: (XMLStream.Event) throws -> Void) throws {
        while let events = try next() { try events.forEach(visit) }
    }

    private static func damaged<Value>(_ body: () throws(ZIPError) -> Value) throws -> Value {
        do { return try body() } catch { throw FormatError(error, damage: "The workbook is damaged or cut short") }
    }
}
