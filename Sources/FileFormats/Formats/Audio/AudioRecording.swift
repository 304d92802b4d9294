/// The media type and duration of a sound recording, read from its container. No sound is decoded.
public struct AudioRecording: Hashable, Sendable {
    public enum Unreadable: Error, Equatable, CustomStringConvertible {
        case otherFormat, otherCodec, silent

        /// The reason, worded to follow "the file".
        public var description: String {
            switch self {
            case .otherFormat: "is neither WebM nor MP4"
            case .otherCodec: "must hold one track of Opus or AAC sound and nothing else"
            case .silent: "holds no sound"
            }
        }
    }

    public let mediaType: String
    /// The duration. It is computed from the packets, because browsers do not write it into a recording's header.
    public let seconds: Double

    /// Reads a WebM or MP4 recording. A truncated one is read as far as it goes.
    public init(_ bytes: some RandomAccessCollection<UInt8>) throws(Unreadable) {
        if bytes.starts(with: [0x1A, 0x45, 0xDF, 0xA3]) {
            (mediaType, seconds) = ("audio/webm", try secondsOfWebM(bytes[...]))
        } else if bytes.dropFirst(4).starts(with: "ftyp".utf8) {
            (mediaType, seconds) = ("audio/mp4", try secondsOfMP4(bytes[...]))
        } else {
            throw .otherFormat
        }
        guard seconds > 0, seconds.isFinite else { throw .silent }
    }
}

extension RandomAccessCollection<UInt8> where SubSequence == Self {
    /// Removes and returns the first `count` bytes, or all that are left.
    mutating func take(_ count: some BinaryInteger) -> Self {
        let taken = prefix(Int(clamping: count))
        self = self[taken.endIndex...]
        return taken
    }

    /// The last eight bytes at most, as one number.
    var bigEndian: UInt64 { suffix(8).reduce(0) { $0 << 8 | UInt64($1) } }
}
