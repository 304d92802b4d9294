import CVips
import SystemSupport

/// A picture on disk whose headers have been read. Only a worker process may make one.
struct PictureFile {
    let format: PictureFormat
    /// The size before any EXIF orientation is applied.
    let storedSize: PixelSize
    private let file: File
    /// What is decoded: the file or, for a raw photo, the picture inside it.
    let content: (source: Raster.Source, format: PictureFormat)
    let header: Raster
    private let exif: (any ExifTags)?

    init(path: String) throws {
        file = try File(reading: path)
        guard let container = PictureFormat(leadingBytes: try file.read(upTo: PictureFormat.signatureLength)) else {
            throw ImagingError.notAPicture
        }
        let tiff = container == .tiff ? try TIFFFile(file) : nil
        guard tiff?.isRaw != true || tiff?.isDNG == true else { throw ImagingError.notAPicture }
        format = tiff?.isDNG == true ? .dng : container
        let embedded = format == .dng ? try tiff?.embeddedJPEG() : nil
        guard format != .dng || embedded != nil || tiff?.startsWithPicture == true else {
            throw ImagingError.undecodable("the DNG has no embedded picture")
        }
        content = embedded.map { (.bytes($0), .jpeg) } ?? (.file(file), format)
        header = try Raster(decoding: content.source, as: content.format)
        storedSize = header.size
        let bytes = try header.attachment(.exif) ?? (format == .png ? PNGChunks(file: file).exif() : nil)
        exif = tiff ?? bytes.flatMap(ExifBlock.init)
    }

    /// The EXIF orientation, 1 to 8, that is still to be applied to the decoded pixels.
    var orientation: Int {
        // libheif applies the container's own rotation, which the EXIF tag only repeats.
        isHEIF ? 1 : exif?.orientation ?? 1
    }

    func info() throws -> PictureInfo {
        let size = orientation >= 5 ? storedSize.transposed : storedSize
        var metadata = exif.map { PictureMetadata(exif: $0) } ?? PictureMetadata()
        let xmp = try xmp()
        if let xmp { metadata.fillGaps(from: PictureMetadata(xmp)) }
        // The time when the file was made counts only if nothing says when the picture was taken.
        if let exif, metadata.takenLocal == nil { metadata.fillGaps(from: PictureMetadata(creationIn: exif)) }
        if let xmp, metadata.takenLocal == nil { metadata.fillGaps(from: PictureMetadata(creationIn: xmp)) }
        if let iptc = header.attachment(.iptc) { metadata.fillGaps(from: PictureMetadata(iptc: iptc)) }
        return PictureInfo(format: format, width: size.width, height: size.height, metadata: metadata)
    }

    func pixels(longSideAtLeast longSide: Int) throws -> Raster {
        try Raster(decoding: content.source, as: content.format, jpegShrink: storedSize.jpegShrink(keeping: longSide))
    }

    /// Returns the colour space of a picture that has no ICC profile, if it declares one other than sRGB.
    func declaredColours() throws -> ColourSpace? {
        guard header.attachment(.profile) == nil,
            [VIPS_INTERPRETATION_sRGB, VIPS_INTERPRETATION_RGB16].contains(header.image.pointee.`Type`),
            [VIPS_FORMAT_UCHAR, VIPS_FORMAT_USHORT].contains(header.image.pointee.BandFmt),
            (3...4).contains(header.bands)
        else { return nil }
        if isHEIF { return try HEIFBoxes(file: file).colourNumbers().flatMap(ColourSpace.init) }
        return exif?.declaresAdobeRGB == true ? .adobeRGB : nil
    }

    private var isHEIF: Bool { format == .heic || format == .avif }

    private func xmp() throws -> XMPPacket? {
        if let bytes = (exif as? TIFFFile)?.xmp ?? header.attachment(.xmp) { return XMPPacket(bytes) }
        switch format {
        case .png: return try PNGChunks(file: file).xmp().flatMap(XMPPacket.init)
        case .heic, .avif: return (0..<8).compactMap { header.attachment(.heifItem($0)).flatMap(XMPPacket.init) }.first
        case .jpeg, .webp, .tiff, .dng: return nil
        }
    }
}
