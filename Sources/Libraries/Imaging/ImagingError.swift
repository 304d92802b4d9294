import SystemSupport

public enum ImagingError: Error, Sendable, Codable, Equatable, CustomStringConvertible {
    case notAPicture
    case tooManyPixels(width: Int, height: Int)
    /// The picture needs more memory than it can be given. Both are in bytes, and `needed` is an estimate.
    case tooLarge(needed: Int, available: Int)
    /// The picture cannot be decoded. The reason names no file, so it can be shown to the sender.
    case undecodable(String)
    case crashed
    case timedOut
    case outOfSpace
    /// A failure that is not the picture's fault. The text is for the log.
    case system(String)

    public var description: String {
        switch self {
        case .notAPicture: "the file is not a JPEG, HEIC, AVIF, PNG, WebP, TIFF or DNG picture"
        case .tooManyPixels(let width, let height): "the picture has too many pixels (\(width) × \(height))"
        case .tooLarge(_, let available):
            "the picture needs more than the \(available / 1_000_000) MB of memory that there is for decoding it"
        case .undecodable(let reason): "the picture cannot be decoded: \(reason)"
        case .crashed: "the picture crashed its decoder"
        case .timedOut: "the picture took too long to decode"
        case .outOfSpace: "there is no space left for the picture"
        case .system(let reason): reason
        }
    }

    package init(_ error: any Error) {
        switch error {
        case let error as ImagingError: self = error
        case let error as SystemError where error.isOutOfSpace: self = .outOfSpace
        default: self = .system(String(describing: error))
        }
    }
}
