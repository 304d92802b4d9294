import SystemSupport

/// Finds how a HEIC or AVIF declares its colours without a profile (ISO/IEC 23008-12), which libvips ignores.
struct HEIFBoxes {
    private static let maxHeaderBytes = 1 << 20

    let file: File

    /// Returns the `nclx` numbers of the main picture. Those of another item, such as a gain map, do not count.
    func colourNumbers() throws -> (primaries: Int, transfer: Int)? {
        let start = try file.read(upTo: Self.maxHeaderBytes)
        guard let meta = Self.content(of: "meta", in: start[...])?.dropFirst(4),
            let main = Self.content(of: "pitm", in: meta),
            let properties = Self.content(of: "iprp", in: meta), let list = Self.content(of: "ipco", in: properties),
            let associations = Self.content(of: "ipma", in: properties)
        else { return nil }
        let all = Self.boxes(in: list)
        let own = Self.propertyNumbers(of: main.dropFirst(4).bigEndianValue, in: associations).compactMap {
            all.indices.contains($0 - 1) ? all[$0 - 1] : nil
        }
        return own.first { $0.type == "colr" && $0.content.starts(with: "nclx".utf8) }.map {
            ($0.content.dropFirst(4).prefix(2).bigEndianValue, $0.content.dropFirst(6).prefix(2).bigEndianValue)
        }
    }

    private static func propertyNumbers(of item: Int, in associations: ArraySlice<UInt8>) -> [Int] {
        let (idWidth, numberWidth) = (associations.first == 0 ? 2 : 4, associations.prefix(4).bigEndianValue & 1 + 1)
        var rest = associations.dropFirst(8)
        while rest.count > idWidth {
            let (id, count) = (rest.prefix(idWidth).bigEndianValue, Int(rest[rest.startIndex + idWidth]))
            let numbers = rest.dropFirst(idWidth + 1)
            guard id != item else {
                // The top bit only says whether the property is essential.
                let mask = 1 << (8 * numberWidth - 1) - 1
                return (0..<count).map { numbers.dropFirst($0 * numberWidth).prefix(numberWidth).bigEndianValue & mask }
            }
            rest = numbers.dropFirst(count * numberWidth)
        }
        return []
    }

    private static func content(of type: String, in bytes: ArraySlice<UInt8>) -> ArraySlice<UInt8>? {
        boxes(in: bytes).first { $0.type == type }?.content
    }

    private static func boxes(in bytes: ArraySlice<UInt8>) -> [(type: String, content: ArraySlice<UInt8>)] {
        var (rest, boxes) = (bytes, [(type: String, content: ArraySlice<UInt8>)]())
        while case let size = rest.bigEndianValue, size >= 8, size <= rest.count {
            boxes.append((String(decoding: rest.dropFirst(4).prefix(4), as: UTF8.self), rest.prefix(size).dropFirst(8)))
            rest = rest.dropFirst(size)
        }
        return boxes
    }
}
