import SystemSupport

/// The texts that a workbook's cells refer to by number. They are kept on disk, because they can be most of the file.
struct SharedStrings {
    private static let maxCount = 10_000_000

    private let file: File
    /// Where each text starts, followed by where the last one ends.
    private var offsets: [UInt32] = [0]

    /// Reads the texts. This blocks the thread.
    init(_ part: WorkbookPart?, scratchPath: String) throws {
        file = try File(creating: scratchPath)
        FileSystem.discard(scratchPath)
        var (text, length) = (RichText(), 0)
        while let events = try part?.next() {
            var bytes: [UInt8] = []
            for event in events {
                try text.read(event)
                guard case .end("si", _) = event else { continue }
                bytes += text.take().utf8
                offsets.append(UInt32(clamping: length + bytes.count))
            }
            guard offsets.count <= Self.maxCount else {
                throw FormatError("The workbook has more than ten million different texts. Split it.")
            }
            try file.append(bytes)
            length += bytes.count
        }
    }

    func text(at index: Int) throws -> String? {
        guard (0..<offsets.count - 1).contains(index) else { return nil }
        let (start, end) = (Int(offsets[index]), Int(offsets[index + 1]))
        return String(decoding: try file.read(upTo: end - start, at: start), as: UTF8.self)
    }
}

/// Collects a cell's text from its runs, which may each have their own font.
struct RichText {
    private var text = ""
    /// Whether the events are those of a pronunciation guide, which is not part of the text.
    private var isInPhoneticRun = false

    mutating func read(_ event: XMLStream.Event) throws {
        switch event {
        case .start("rPh", _): isInPhoneticRun = true
        case .end("rPh", _): isInPhoneticRun = false
        case .end("t", let run) where !isInPhoneticRun: text += run
        default: break
        }
        guard text.utf8.count <= TableLimits().maxRowBytes else {
            throw FormatError("The workbook has a cell of more than \(TableLimits().maxRowBytes) bytes.")
        }
    }

    /// Returns the text, and starts the next one.
    mutating func take() -> String {
        defer { text = "" }
        return text.unescapedFromWorkbook
    }
}

extension String {
    /// The text with escapes such as `_x000D_` resolved, Unix line ends, and no other control characters.
    var unescapedFromWorkbook: String {
        guard utf8.contains(where: { $0 == UInt8(ascii: "_") || $0 < 0x20 }) else { return withoutStrayControls }
        return replacing(/_x([0-9A-Fa-f]{4})_/) {
            UInt32($0.1, radix: 16).flatMap(Unicode.Scalar.init).map(String.init) ?? ""
        }
        .replacing("\r\n", with: "\n").replacing("\r", with: "\n").withoutStrayControls
    }
}
