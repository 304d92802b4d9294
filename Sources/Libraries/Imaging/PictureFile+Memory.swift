import CVips

extension PictureFile {
    /// What a worker needs for itself and for the preview.
    private static let baseMemory = 24_000_000
    /// About how many lines libvips holds while it scales a picture down.
    private static let bufferedLines = 1500

    /// An estimate of the bytes that a worker allocates to render the picture, from measurements of each decoder.
    var memoryToRender: Int {
        let sampleBytes = Double(vips_format_sizeof(header.image.pointee.BandFmt))
        let pixelBytes = Double(header.bands) * sampleBytes
        let shrink = content.format == .jpeg ? storedSize.jpegShrink(keeping: Renderer.previewLongSides.lowerBound) : 1
        let lines = Double(storedSize.width / shrink * min(storedSize.height / shrink, Self.bufferedLines)) * pixelBytes
        let pixels = Double(storedSize.area)
        let decoding: Double =
            switch content.format {
            // A progressive JPEG keeps two bytes for every sample, however much it is shrunk.
            case .jpeg where header.number("jpeg-multiscan") == 1:
                lines + pixels * pixelBytes * (header.text("jpeg-chroma-subsample") == "4:2:0" ? 1 : 2)
            case .png where header.number("interlaced") == 1: lines + pixels * pixelBytes
            case .jpeg, .png, .tiff, .dng: lines
            case .webp: lines + pixels * 8
            case .heic: pixels * (sampleBytes > 1 ? 10 : 4.75)
            case .avif: pixels * 7 * sampleBytes
            }
        return Self.baseMemory + 2 * embeddedBytes + Int(min(decoding, 1e15))
    }

    private var embeddedBytes: Int { if case .bytes(let bytes) = content.source { bytes.count } else { 0 } }
}

extension Raster {
    fileprivate func number(_ name: String) -> Int32? {
        var value: Int32 = 0
        return vips_image_get_typeof(image, name) != 0 && vips_image_get_int(image, name, &value) == 0 ? value : nil
    }

    fileprivate func text(_ name: String) -> String? {
        var start: UnsafePointer<CChar>?
        guard vips_image_get_typeof(image, name) != 0, vips_image_get_string(image, name, &start) == 0 else {
            return nil
        }
        return start.map { String(cString: $0) }
    }
}
