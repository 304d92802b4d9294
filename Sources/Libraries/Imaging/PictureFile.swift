import SystemSupport

/// A picture on disk whose headers have been read. Only a worker process may make one.
struct PictureFile {
    let format: PictureFormat
    /// The size before any EXIF orientation is applied.
    let storedSize: PixelSize
    private let file: File
    private let header: Raster
    private let exif: ExifBlock?

    init(path: String) throws {
        file = try File(reading: path)
        guard let format = PictureFormat(leadingBytes: try file.read(upTo: PictureFormat.signatureLength)) else {
            throw ImagingError.notAPicture
        }
        self.format = format
        header = try Raster(decoding: .file(file), as: format)
        storedSize = header.size
        let bytes = try header.attachment(.exif) ?? (format == .png ? PNGChunks(file: file).exif() : nil)
        exif = bytes.flatMap(ExifBlock.init)
    }

    /// The EXIF orientation, 1 to 8, that is still to be applied to the decoded pixels.
    var orientation: Int {
        // libheif applies the container's own rotation, which the EXIF tag only repeats.
        format == .heic || format == .avif ? 1 : exif?.orientation ?? 1
    }

    func info() throws -> PictureInfo {
        let size = orientation >= 5 ? storedSize.transposed : storedSize
        var metadata = exif.map(PictureMetadata.init) ?? PictureMetadata()
        if let xmp = try xmp() { metadata.fillGaps(from: PictureMetadata(xmp)) }
        return PictureInfo(format: format, width: size.width, height: size.height, metadata: metadata)
    }

    func pixels(longSideAtLeast longSide: Int) throws -> Raster {
        try Raster(decoding: .file(file), as: format, jpegShrink: storedSize.jpegShrink(keeping: longSide))
    }

    private func xmp() throws -> XMPPacket? {
        if let bytes = header.attachment(.xmp) { return XMPPacket(bytes) }
        switch format {
        case .png: return try PNGChunks(file: file).xmp().flatMap(XMPPacket.init)
        case .heic, .avif: return (0..<8).compactMap { header.attachment(.heifItem($0)).flatMap(XMPPacket.init) }.first
        case .jpeg, .webp: return nil
        }
    }
}
