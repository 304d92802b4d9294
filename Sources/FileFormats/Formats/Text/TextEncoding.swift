import Foundation

/// A character encoding that iconv knows.
public struct TextEncoding: Hashable, Sendable, LosslessStringConvertible {
    public static let utf8 = TextEncoding(known: "UTF-8")

    /// The encodings that pages offer, with what they are used for.
    public static let common: [(name: String, use: String)] = [
        ("windows-1252", "Western European"), ("windows-1250", "Central European"), ("windows-1251", "Cyrillic"),
        ("windows-1253", "Greek"), ("windows-1254", "Turkish"), ("windows-1257", "Baltic"),
        ("ISO-8859-2", "Central European"), ("ISO-8859-15", "Western European"), ("macintosh", "Older Macs"),
        ("IBM850", "MS-DOS"), ("UTF-16", "Excel’s “Unicode text”"),
    ]

    public let description: String

    /// Fails for an unknown name. A suffix such as `//IGNORE`, with which iconv would drop text, is refused.
    public init?(_ name: String) {
        guard name.wholeMatch(of: /[A-Za-z0-9_.:-]{1,40}/) != nil, let converter = Self.openConverter(from: name) else {
            return nil
        }
        iconv_close(converter)
        description = ["UTF8", "UTF-8"].contains(name.uppercased()) ? "UTF-8" : name
    }

    /// Whether the bytes are text in this encoding.
    public func canDecode(_ bytes: [UInt8]) -> Bool {
        guard self != .utf8 else { return String(validating: bytes, as: UTF8.self) != nil }
        guard let converter = Self.openConverter(from: description) else { return false }
        defer { iconv_close(converter) }
        return TextChunks.convert(bytes, with: converter).unread == 0
    }

    private init(known name: String) { description = name }

    static func openConverter(from name: String) -> iconv_t? {
        let converter = iconv_open("UTF-8", name)
        return converter == iconv_t(bitPattern: -1) ? nil : converter
    }
}
