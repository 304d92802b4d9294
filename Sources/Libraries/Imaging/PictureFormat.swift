public enum PictureFormat: String, Sendable, Codable, CaseIterable {
    case jpeg, heic, avif, png, webp, tiff
    /// A raw photo, of which only the embedded picture is decoded. Its first bytes are those of a TIFF.
    case dng

    /// How much of the start of a file `init(leadingBytes:)` looks at. A shorter file may be passed whole.
    public static let signatureLength = 64

    /// Recognises a format by content, without decoding anything.
    public init?(leadingBytes: [UInt8]) {
        let bytes = leadingBytes.prefix(Self.signatureLength)
        if bytes.starts(with: [0xFF, 0xD8, 0xFF]) {
            self = .jpeg
        } else if bytes.starts(with: [0x89, 0x50, 0x4E, 0x47, 0x0D, 0x0A, 0x1A, 0x0A]) {
            self = .png
        } else if bytes.starts(with: "RIFF".utf8), bytes.dropFirst(8).starts(with: "WEBP".utf8) {
            self = .webp
        } else if bytes.count >= 8, ["II*\0", "MM\0*"].contains(where: { bytes.starts(with: $0.utf8) }) {
            self = .tiff
        } else if bytes.dropFirst(4).starts(with: "ftyp".utf8) {
            self.init(fileTypeBox: bytes.prefix(bytes.prefix(4).bigEndianValue))
        } else {
            return nil
        }
    }

    /// HEIF shares its container with MP4 and QuickTime; only the brands tell them apart (ISO/IEC 23008-12).
    private init?(fileTypeBox box: ArraySlice<UInt8>) {
        let minorVersionOffset = 12
        let brands = stride(from: 8, to: box.count, by: 4)
            .filter { $0 != minorVersionOffset }
            .map { String(decoding: box.dropFirst($0).prefix(4), as: UTF8.self) }
        if brands.contains("avif") {
            self = .avif
        } else if brands.contains(where: ["heic", "heix", "heim", "heis", "mif1"].contains) {
            self = .heic
        } else {
            return nil
        }
    }

    public var mediaType: String { self == .dng ? "image/x-adobe-dng" : "image/\(rawValue)" }

    /// The file extension, without the dot.
    public var fileExtension: String { self == .jpeg ? "jpg" : self == .tiff ? "tif" : rawValue }
}

extension Collection<UInt8> {
    /// The unsigned number in the first four bytes.
    var bigEndianValue: Int { prefix(4).reduce(0) { $0 << 8 | Int($1) } }
}
