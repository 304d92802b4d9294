import Imaging

public enum VideoFormat: String, Sendable, Codable, CaseIterable {
    case mp4, mov, webm

    /// The endings that videos' file names have.
    public static let fileExtensions = ["mp4", "m4v", "3gp", "mov", "webm"]

    /// Recognises a container by its first 64 bytes. It may still be damaged, or hold no picture.
    public init?(leadingBytes bytes: [UInt8]) {
        func tag(at offset: Int) -> String { String(decoding: bytes.dropFirst(offset).prefix(4), as: UTF8.self) }
        // Sound, Canon's raw photos and bursts of HEIF pictures share MP4's container.
        let otherBrands = ["M4A ", "M4B ", "crx ", "avis", "hevc", "msf1"]
        if bytes.starts(with: [0x1A, 0x45, 0xDF, 0xA3]) {
            self = .webm
        } else if tag(at: 4) == "ftyp", PictureFormat(leadingBytes: bytes) == nil, !otherBrands.contains(tag(at: 8)) {
            self = tag(at: 8) == "qt  " ? .mov : .mp4
        } else if ["moov", "mdat", "wide"].contains(tag(at: 4)), bytes[0] < 0x20 {
            self = .mov
        } else {
            return nil
        }
    }

    public init?(mediaType: String) {
        guard let format = Self.allCases.first(where: { $0.mediaType == mediaType }) else { return nil }
        self = format
    }

    public var mediaType: String { self == .mov ? "video/quicktime" : "video/\(rawValue)" }
    public var fileExtension: String { rawValue }

    /// The arguments that make FFmpeg read a file as this container, and follow no reference in it.
    func inputArguments(for path: String, threads: Int = 1) -> [String] {
        let reader = self == .webm ? "matroska" : "mov"
        return [
            "-v", "error", "-protocol_whitelist", "file", "-f", reader, "-threads", "\(threads)", "-i", "file:\(path)",
        ]
    }
}
