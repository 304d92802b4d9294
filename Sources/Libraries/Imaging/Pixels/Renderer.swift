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
        var raster = try picture.pixels(longSideAtLeast: Self.previewLongSides.lowerBound)
        let declared = try picture.declaredColours()
        // HDR must keep its depth until it has been converted.
        if declared == nil { raster = try raster.flattened() }
        if raster.size.longSide > Self.previewLongSides.upperBound {
            raster = try raster.reduced(toLongSide: Self.resampledLongSide, kernel: VIPS_KERNEL_LINEAR)
        }
        if let declared { raster = try declared.sRGB(raster).flattened() }
        return try colours.sRGB(raster).upright(from: picture.orientation).encoded(as: Self.jpeg)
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
