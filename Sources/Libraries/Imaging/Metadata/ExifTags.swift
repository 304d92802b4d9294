/// A tag of EXIF or TIFF, in its directory.
struct TagName: Hashable {
    enum Directory {
        case image, photo, gps, interoperability
    }

    let directory: Directory
    let number: UInt32

    static func image(_ number: UInt32) -> Self { Self(directory: .image, number: number) }
    static func photo(_ number: UInt32) -> Self { Self(directory: .photo, number: number) }
    static func gps(_ number: UInt32) -> Self { Self(directory: .gps, number: number) }
}

/// The EXIF tags of a picture, wherever its format keeps them.
protocol ExifTags {
    func text(_ tag: TagName) -> String?
    /// The tag's first three numbers; no tag of interest has more. A zero denominator gives a value that is not finite.
    func numbers(_ tag: TagName) -> [Double]
}

extension ExifTags {
    func number(_ tag: TagName) -> Double? { numbers(tag).first }
}
