import CExif

/// The tags of an EXIF block, read by libexif.
final class ExifBlock: ExifTags {

    private let data: UnsafeMutablePointer<ExifData>

    init?(_ bytes: [UInt8]) {
        // Containers differ in what they put before the TIFF header; libexif wants what JPEG does.
        let tiffStart = bytes.indices.prefix(32).first {
            bytes[$0...].starts(with: "II*\0".utf8) || bytes[$0...].starts(with: "MM\0*".utf8)
        }
        guard let tiffStart, let data = exif_data_new() else { return nil }
        self.data = data
        // Otherwise libexif invents the mandatory tags that are missing and drops those newer than itself.
        exif_data_unset_option(data, EXIF_DATA_OPTION_FOLLOW_SPECIFICATION)
        exif_data_unset_option(data, EXIF_DATA_OPTION_IGNORE_UNKNOWN_TAGS)
        let block = Array("Exif\0\0".utf8) + bytes[tiffStart...]
        exif_data_load_data(data, block, UInt32(clamping: block.count))
    }

    deinit { exif_data_unref(data) }

    func text(_ tag: TagName) -> String? {
        guard let entry = entry(tag), entry.format == EXIF_FORMAT_ASCII else { return nil }
        let bytes = UnsafeBufferPointer(start: entry.data, count: Int(entry.size))
        return String(decoding: bytes.prefix { $0 != 0 }, as: UTF8.self)
    }

    func numbers(_ tag: TagName) -> [Double] {
        guard let entry = entry(tag) else { return [] }
        let width = Int(exif_format_get_size(entry.format))
        guard width > 0 else { return [] }
        return (0..<min(3, Int(entry.size) / width)).compactMap { number(at: entry.data + $0 * width, entry.format) }
    }

    private func number(at bytes: UnsafePointer<UInt8>, _ format: ExifFormat) -> Double? {
        let order = exif_data_get_byte_order(data)
        switch format {
        case EXIF_FORMAT_BYTE:
            return Double(bytes.pointee)
        case EXIF_FORMAT_SHORT:
            return Double(exif_get_short(bytes, order))
        case EXIF_FORMAT_LONG:
            return Double(exif_get_long(bytes, order))
        case EXIF_FORMAT_RATIONAL:
            let ratio = exif_get_rational(bytes, order)
            return Double(ratio.numerator) / Double(ratio.denominator)
        case EXIF_FORMAT_SRATIONAL:
            let ratio = exif_get_srational(bytes, order)
            return Double(ratio.numerator) / Double(ratio.denominator)
        default:
            return nil
        }
    }

    private func entry(_ tag: TagName) -> ExifEntry? {
        let index =
            switch tag.directory {
            case .image: EXIF_IFD_0
            case .photo: EXIF_IFD_EXIF
            case .gps: EXIF_IFD_GPS
            case .interoperability: EXIF_IFD_INTEROPERABILITY
            }
        let directory = withUnsafeBytes(of: data.pointee.ifd) {
            $0.bindMemory(to: UnsafeMutablePointer<ExifContent>?.self)[Int(index.rawValue)]
        }
        let entry = exif_content_get_entry(directory, ExifTag(tag.number))?.pointee
        return entry?.data == nil ? nil : entry
    }
}
