import SystemSupport

/// The directories of a TIFF or DNG file. libexif reads only the first 64 kB, and a TIFF may have its tags at the end.
struct TIFFFile: ExifTags {
    private struct Entry {
        let type: Int
        let count: Int
        /// Where its value is in the file.
        let offset: Int
    }

    private typealias Directory = [UInt32: Entry]

    private enum Tag {
        static let subfileType: UInt32 = 0xFE
        static let compression: UInt32 = 0x103
        static let photometric: UInt32 = 0x106
        static let stripOffsets: UInt32 = 0x111
        static let stripByteCounts: UInt32 = 0x117
        static let subImages: UInt32 = 0x14A
        static let xmp: UInt32 = 0x2BC
        static let dngVersion: UInt32 = 0xC612
    }

    private static let (maxEntries, maxSubImages, maxValueBytes, maxPreviewBytes) = (1000, 16, 4 << 20, 100 << 20)
    /// The bytes of one value of each type.
    private static let widths = [1: 1, 2: 1, 3: 2, 4: 4, 5: 8, 7: 1, 10: 8, 13: 4]

    private let file: File
    private let isBigEndian: Bool
    private var directories: [TagName.Directory: Directory] = [:]

    init(_ file: File) throws {
        let header = try file.read(upTo: 8)
        (self.file, isBigEndian) = (file, header.first == UInt8(ascii: "M"))
        directories[.image] = directory(at: integer(header.dropFirst(4)))
        let links: [(TagName.Directory, TagName)] = [
            (.photo, .image(0x8769)), (.gps, .image(0x8825)), (.interoperability, .photo(0xA005)),
        ]
        for (name, link) in links { directories[name] = integers(entry(link)).first.map(directory) }
    }

    var isDNG: Bool { entry(.image(Tag.dngVersion)) != nil }
    /// Whether the first image is only a thumbnail, or a sensor's raw values, as in cameras' own raw formats.
    var isRaw: Bool {
        let isCanon = (try? file.read(upTo: 2, at: 8)) == Array("CR".utf8)
        return isDNG || isCanon
            || integers(entry(.image(Tag.subfileType))).first == 1 && entry(.image(Tag.subImages)) != nil
    }
    /// Whether the first image is grey, RGB or YCbCr, and so can be shown.
    var startsWithPicture: Bool { [1, 2, 6].contains(integers(entry(.image(Tag.photometric))).first) }
    var xmp: [UInt8]? { entry(.image(Tag.xmp)).map(bytes) }

    /// Returns the largest finished JPEG in a raw file.
    func embeddedJPEG() throws -> [UInt8]? {
        let subImages = integers(entry(.image(Tag.subImages)), upTo: Self.maxSubImages).map(directory)
        let previews = ([directories[.image] ?? [:]] + subImages).compactMap { image -> (offset: Int, count: Int)? in
            let (offsets, counts) = (integers(image[Tag.stripOffsets]), integers(image[Tag.stripByteCounts]))
            guard [6, 7].contains(integers(image[Tag.compression]).first),
                [2, 6].contains(integers(image[Tag.photometric]).first),
                offsets.count == 1, counts.count == 1, counts[0] <= Self.maxPreviewBytes
            else { return nil }
            return (offsets[0], counts[0])
        }
        return try previews.max { $0.count < $1.count }.map { try file.read(upTo: $0.count, at: $0.offset) }
    }

    func text(_ tag: TagName) -> String? {
        guard let entry = entry(tag), entry.type == 2 else { return nil }
        return String(decoding: bytes(of: entry).prefix { $0 != 0 }, as: UTF8.self)
    }

    func numbers(_ tag: TagName) -> [Double] {
        guard let entry = entry(tag) else { return [] }
        guard entry.type == 5 || entry.type == 10 else { return integers(entry).map(Double.init) }
        let terms = integers(Entry(type: 4, count: entry.count * 2, offset: entry.offset), upTo: 6).map {
            entry.type == 10 ? Double(Int32(truncatingIfNeeded: $0)) : Double($0)
        }
        return stride(from: 1, to: terms.count, by: 2).map { terms[$0 - 1] / terms[$0] }
    }

    private func entry(_ tag: TagName) -> Entry? { directories[tag.directory]?[tag.number] }

    /// Reads a directory. What cannot be read counts as missing, like any other malformed metadata.
    private func directory(at offset: Int) -> Directory {
        let count = min(integer(((try? file.read(upTo: 2, at: offset)) ?? [])[...]), Self.maxEntries)
        let table = (try? file.read(upTo: count * 12, at: offset + 2)) ?? []
        var directory = Directory()
        for start in stride(from: 0, through: table.count - 12, by: 12) {
            let (type, count) = (integer(table[start + 2..<start + 4]), integer(table[start + 4..<start + 8]))
            guard let width = Self.widths[type] else { continue }
            let place = width * count <= 4 ? offset + 2 + start + 8 : integer(table[start + 8..<start + 12])
            directory[UInt32(integer(table[start..<start + 2]))] = Entry(type: type, count: count, offset: place)
        }
        return directory
    }

    private func bytes(of entry: Entry) -> [UInt8] {
        (try? file.read(upTo: min(entry.count * (Self.widths[entry.type] ?? 1), Self.maxValueBytes), at: entry.offset))
            ?? []
    }

    private func integers(_ entry: Entry?, upTo limit: Int = 3) -> [Int] {
        guard let entry, entry.type != 2, let width = Self.widths[entry.type], width <= 4 else { return [] }
        let bytes = bytes(of: Entry(type: entry.type, count: min(entry.count, limit), offset: entry.offset))
        return stride(from: 0, through: bytes.count - width, by: width).map { integer(bytes[$0..<$0 + width]) }
    }

    private func integer(_ bytes: ArraySlice<UInt8>) -> Int {
        (isBigEndian ? Array(bytes) : bytes.reversed()).bigEndianValue
    }
}
