import Imaging

extension PictureFormat {
    /// What a file input accepts. It names each type, because Safari on a Mac converts a file whose type is not named
    /// to the first that is, and does not count `image/*`.
    static let pickerTypes = allCases.map(\.mediaType) + ["image/heif", ".heif", ".heic", ".dng"]
}
