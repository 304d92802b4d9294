/// A big-endian directory of EXIF tags, laid out by hand so that tests can write values that a library would refuse.
struct TIFFDirectory {
    struct Field {
        let tag, type, count: Int
        let value: [UInt8]
    }

    private let fields: [Field]

    init(_ fields: [Field?]) {
        self.fields = fields.compactMap(\.self).sorted { $0.tag < $1.tag }
    }

    /// The directory and then its longer values, for placing at `offset` from the TIFF header.
    func bytes(at offset: Int) -> [UInt8] {
        let valuesOffset = offset + 2 + 12 * fields.count + 4
        var entries = fields.count.bigEndian(bytes: 2)
        var values: [UInt8] = []
        for field in fields {
            entries += field.tag.bigEndian(bytes: 2) + field.type.bigEndian(bytes: 2) + field.count.bigEndian(bytes: 4)
            if field.value.count <= 4 {
                entries += (field.value + [0, 0, 0, 0]).prefix(4)
            } else {
                entries += (valuesOffset + values.count).bigEndian(bytes: 4)
                values += field.value + repeatElement(0, count: field.value.count % 2)
            }
        }
        let noNextDirectory = 0.bigEndian(bytes: 4)
        return entries + noNextDirectory + values
    }
}

extension TIFFDirectory.Field? {
    static func byte(_ tag: Int, _ value: Int?) -> Self {
        value.map { Wrapped(tag: tag, type: 1, count: 1, value: $0.bigEndian(bytes: 1)) }
    }

    static func text(_ tag: Int, _ value: String?) -> Self {
        value.map { Wrapped(tag: tag, type: 2, count: $0.utf8.count + 1, value: Array($0.utf8) + [0]) }
    }

    static func short(_ tag: Int, _ value: Int?) -> Self {
        value.map { Wrapped(tag: tag, type: 3, count: 1, value: $0.bigEndian(bytes: 2)) }
    }

    static func long(_ tag: Int, _ value: Int) -> Self {
        Wrapped(tag: tag, type: 4, count: 1, value: value.bigEndian(bytes: 4))
    }

    static func ratios(_ tag: Int, _ values: [(Int, Int)]?) -> Self {
        guard let values else { return nil }
        let bytes = values.flatMap { $0.bigEndian(bytes: 4) + $1.bigEndian(bytes: 4) }
        return Wrapped(tag: tag, type: 5, count: values.count, value: bytes)
    }
}

extension Int {
    func bigEndian(bytes count: Int) -> [UInt8] {
        (0..<count).reversed().map { UInt8(truncatingIfNeeded: self >> (8 * $0)) }
    }
}
