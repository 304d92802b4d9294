import Foundation
import SystemSupport

/// Reads a text file in pieces, as UTF-8. Every method blocks the thread.
///
/// What is invalid in the file's encoding stays invalid, so that a parser can refuse it with its line.
public final class TextChunks {
    private static let size = 256 * 1024
    private static let invalidByte: UInt8 = 0xFF

    private let file: File
    private let converter: iconv_t?
    /// How many of the file's bytes have been read.
    public private(set) var offset = 0

    public init(_ file: File, encoding: TextEncoding) {
        self.file = file
        converter = encoding == .utf8 ? nil : TextEncoding.openConverter(from: encoding.description)
    }

    deinit { if let converter { iconv_close(converter) } }

    /// Returns the next piece, or nil at the end of the file.
    public func next() throws -> [UInt8]? {
        let bytes = try file.read(upTo: Self.size, at: offset)
        guard !bytes.isEmpty else { return nil }
        guard let converter else {
            offset += bytes.count
            return bytes
        }
        let (text, unread, isInvalid) = Self.convert(bytes, with: converter)
        // A character that the piece cuts in two is read again with the next piece, if there is one.
        let isBroken = isInvalid || unread > 0 && bytes.count < Self.size
        offset += isBroken ? bytes.count : bytes.count - unread
        return isBroken ? text + [Self.invalidByte] : text
    }

    static func convert(_ bytes: [UInt8], with converter: iconv_t) -> ([UInt8], unread: Int, isInvalid: Bool) {
        var (input, output) = (bytes, [UInt8](repeating: 0, count: bytes.count * 4 + 16))
        var (unread, room, isInvalid) = (input.count, output.count, false)
        input.withUnsafeMutableBytes { input in
            output.withUnsafeMutableBytes { output in
                var source = input.baseAddress?.assumingMemoryBound(to: CChar.self)
                var target = output.baseAddress?.assumingMemoryBound(to: CChar.self)
                isInvalid = iconv(converter, &source, &unread, &target, &room) == -1 && errno == EILSEQ
                // Some encodings hold a letter back until they see whether an accent follows.
                if bytes.count < size { iconv(converter, nil, nil, &target, &room) }
            }
        }
        return (output.dropLast(room), unread, isInvalid)
    }
}
