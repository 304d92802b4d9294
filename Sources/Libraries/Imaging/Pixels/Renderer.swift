import CVips
import SystemSupport

/// Makes previews and thumbnails: upright sRGB JPEGs without metadata.
struct Renderer {
    /// The long sides that a preview may keep from the decoder, because resampling costs as much as decoding.
    static let previewLongSides = 1400...2048
    /// The long side of a resampled preview: four times a thumbnail's, so that libjpeg can make that without
    /// resampling.
    private static let resampledLongSide = 1600
    private static let thumbnailLongSide = 400
    private static let jpeg = ".jpg[Q=82,strip]"

    private var colours = ColourConverter()

    mutating func preview(of picture: PictureFile) throws -> [UInt8] {
        try pixels(of: picture, longSides: Self.previewLongSides, else: Self.resampledLongSide).encoded(as: Self.jpeg)
    }

    /// Makes a copy that is as large as the edit allows, with a credit as its only metadata.
    mutating func print(_ picture: PictureFile, by edit: ImageEdit, credit: Credit) throws -> [UInt8] {
        let whole = try pixels(of: picture, longSides: edit.longSide...edit.longSide, else: edit.longSide)
        return try credit.written(into: edit.applied(to: whole)).encoded(as: ".jpg[Q=\(edit.quality)]")
    }

    /// Returns the picture upright and in sRGB. One that decodes larger than `longSides` is resampled to `longSide`.
    private mutating func pixels(of picture: PictureFile, longSides: ClosedRange<Int>, else longSide: Int) throws
        -> Raster
    {
        var raster = try picture.pixels(longSideAtLeast: longSides.lowerBound)
        let declared = try picture.declaredColours()
        // HDR must keep its depth until it has been converted.
        if declared == nil { raster = try raster.flattened() }
        if raster.size.longSide > longSides.upperBound {
            raster = try raster.reduced(toLongSide: longSide, kernel: VIPS_KERNEL_LINEAR)
        }
        if let declared { raster = try declared.sRGB(raster).flattened() }
        return try colours.sRGB(raster).upright(from: picture.orientation)
    }

    /// Makes the thumbnail from the preview's JPEG. Decoding the preview at a fraction of its size is quicker than
    /// resampling its pixels, and needs none kept.
    func thumbnail(ofPreview preview: [UInt8]) throws -> [UInt8] {
        let size = try Raster(decoding: .bytes(preview), as: .jpeg).size
        guard size.longSide > Self.thumbnailLongSide else { return preview }
        let shrink = size.jpegShrink(keeping: Self.thumbnailLongSide)
        return try Raster(decoding: .bytes(preview), as: .jpeg, jpegShrink: shrink)
            .reduced(toLongSide: Self.thumbnailLongSide, kernel: VIPS_KERNEL_CUBIC)
            .encoded(as: Self.jpeg)
    }

    func greySquare(ofThumbnail file: File) throws -> GreySquare? {
        let grey = try Raster(decoding: .file(file), as: .jpeg).converted(to: VIPS_INTERPRETATION_B_W)
        let (across, down) = (
            Double(GreySquare.side) / Double(grey.size.width),
            Double(GreySquare.side) / Double(grey.size.height)
        )
        guard max(across, down) <= 2 else { return nil }
        return GreySquare(
            samples: try Raster { picture_resize(grey.image, $0, across, down, VIPS_KERNEL_LINEAR) }.samples())
    }
}
