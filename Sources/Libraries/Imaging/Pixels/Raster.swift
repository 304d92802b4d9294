import CVips
import SystemSupport

/// A libvips image. Operations are lazy: pixels are computed, and decoding can fail, only when they are needed.
package final class Raster {
    package enum Source {
        case file(File)
        case bytes([UInt8])
    }

    /// The name of a block of metadata that is attached to an image.
    package struct Attachment {
        let name: String

        package static let exif = Attachment(name: VIPS_META_EXIF_NAME)
        package static let xmp = Attachment(name: VIPS_META_XMP_NAME)
        static let iptc = Attachment(name: VIPS_META_IPTC_NAME)
        package static let profile = Attachment(name: VIPS_META_ICC_NAME)

        /// Where libvips leaves a HEIF's XMP when it does not recognise the first bytes.
        static func heifItem(_ index: Int) -> Attachment { Attachment(name: "heif-mime-\(index)") }
    }

    package typealias Output = UnsafeMutablePointer<UnsafeMutablePointer<VipsImage>?>

    package let image: UnsafeMutablePointer<VipsImage>

    /// Takes ownership of the result of a libvips operation.
    package init(_ operation: (Output) -> Int32) throws {
        var output: UnsafeMutablePointer<VipsImage>?
        guard operation(&output) == 0, let output else { throw ImagingError.undecodable(Vips.takeError()) }
        image = output
    }

    convenience init(owning image: UnsafeMutablePointer<VipsImage>?) throws {
        try self.init { output in
            output.pointee = image
            return 0
        }
    }

    /// Reads the headers with the loader for `format`; libvips never gets to guess one.
    /// The pixels can be read once, from top to bottom.
    package convenience init(decoding source: Source, as format: PictureFormat, jpegShrink: Int = 1) throws {
        if format == .heic || format == .avif { try Vips.requireHEIF() }
        vips_error_clear()
        guard let input = source.open() else { throw ImagingError.system(Vips.takeError()) }
        defer { g_object_unref(input) }
        try self.init { output in
            switch format {
            case .jpeg: picture_load_jpeg(input, output, Int32(jpegShrink))
            case .heic, .avif: picture_load("heifload_source", input, output)
            case .png: picture_load("pngload_source", input, output)
            case .tiff, .dng: picture_load("tiffload_source", input, output)
            case .webp: picture_load("webpload_source", input, output)
            }
        }
    }

    /// Copies rows of 8-bit samples: three bands are sRGB, and four sRGB with alpha.
    package convenience init(samples: [UInt8], size: PixelSize, bands: Int = 3) throws {
        let (width, height) = (Int32(clamping: size.width), Int32(clamping: size.height))
        try self.init(
            owning: vips_image_new_from_memory_copy(
                samples, samples.count, width, height, Int32(clamping: bands), VIPS_FORMAT_UCHAR))
        image.pointee.`Type` = bands < 3 ? VIPS_INTERPRETATION_B_W : VIPS_INTERPRETATION_sRGB
    }

    deinit { g_object_unref(image) }

    package var size: PixelSize { PixelSize(width: Int(image.pointee.Xsize), height: Int(image.pointee.Ysize)) }
    package var bands: Int { Int(image.pointee.Bands) }

    package func attachment(_ attachment: Attachment) -> [UInt8]? {
        var (start, count): (UnsafeRawPointer?, Int) = (nil, 0)
        guard vips_image_get_typeof(image, attachment.name) != 0,
            vips_image_get_blob(image, attachment.name, &start, &count) == 0
        else { return nil }
        return Array(UnsafeRawBufferPointer(start: start, count: count))
    }

    package func setting(_ attachment: Attachment, to bytes: [UInt8]?) throws -> Raster {
        let copy = try Raster { picture_copy(image, $0) }
        vips_image_remove(copy.image, attachment.name)
        if let bytes { vips_image_set_blob_copy(copy.image, attachment.name, bytes, bytes.count) }
        return copy
    }
}

extension Raster.Source {
    fileprivate func open() -> UnsafeMutablePointer<VipsSource>? {
        switch self {
        case .file(let file):
            // By descriptor, so that no path appears in an error or is searched for libvips's [options].
            guard lseek(file.descriptor, 0, SEEK_SET) == 0 else { return nil }
            return vips_source_new_from_descriptor(file.descriptor)
        case .bytes(let bytes):
            guard let blob = vips_blob_copy(bytes, bytes.count) else { return nil }
            defer { blob.withMemoryRebound(to: VipsArea.self, capacity: 1, vips_area_unref) }
            return vips_source_new_from_blob(blob)
        }
    }
}
