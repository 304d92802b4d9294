/// A latitude or longitude exactly as EXIF stores it.
public struct RawCoordinate: Sendable {
    let hemisphere: String
    let ratios: [(Int, Int)]

    /// - Parameter ratios: Numerator and denominator of the degrees, minutes and seconds.
    public init(_ hemisphere: String, _ ratios: [(Int, Int)]) {
        self.hemisphere = hemisphere
        self.ratios = ratios
    }

    init(degrees: Double, positive: String, negative: String) {
        self.init(degrees < 0 ? negative : positive, [ratio(degrees, over: 10_000_000), (0, 1), (0, 1)])
    }
}

extension TestPicture {
    /// The EXIF block, from its TIFF header on.
    public var exif: [UInt8] { directories(after: [], describing: []) }

    /// A TIFF with RGB samples, or a DNG with a JPEG as its preview. The tags follow the pixels, as libtiff puts them.
    func tiff(pixels: [UInt8]) -> [UInt8] {
        let isDNG = format == .dng
        let packet = xmp.map { TIFFDirectory.Field(tag: 0x2BC, type: 1, count: $0.utf8.count, value: Array($0.utf8)) }
        return directories(
            after: pixels + [UInt8](repeating: 0, count: pixels.count % 2),
            describing: [
                .long(0xFE, isDNG ? 1 : 0), .long(0x100, width), .long(0x101, height), .short(0x102, 8),
                .short(0x103, isDNG ? 7 : 1),
                .short(0x106, isDNG ? 6 : 2), .long(0x111, 8), .short(0x115, 3), .long(0x116, height),
                .long(0x117, pixels.count), packet,
                isDNG ? TIFFDirectory.Field(tag: 0xC612, type: 1, count: 4, value: [1, 4, 0, 0]) : nil,
            ])
    }

    private func directories(after content: [UInt8], describing fields: [TIFFDirectory.Field?]) -> [UInt8] {
        let interoperability = TIFFDirectory([.text(1, "R03")])
        func photo(next: Int) -> TIFFDirectory {
            TIFFDirectory(
                [
                    .text(0x9003, takenLocal), .text(0x9004, createdLocal), .text(0x9010, offsetTime),
                    .text(0x9011, offsetTimeOriginal),
                ]
                    + (declaresAdobeRGB ? [.short(0xA001, 0xFFFF), .long(0xA005, next)] : []))
        }
        func image(photoOffset: Int, gpsOffset: Int) -> TIFFDirectory {
            TIFFDirectory(
                fields + [
                    .text(0x010E, caption), .text(0x010F, make), .text(0x0110, model), .short(0x0112, orientation),
                    .text(0x0131, "Test picture \(seed)"), .long(0x8769, photoOffset), .long(0x8825, gpsOffset),
                ])
        }
        let header = Array("MM\0*".utf8) + (8 + content.count).bigEndian(bytes: 4) + content
        let photoOffset = header.count + image(photoOffset: 0, gpsOffset: 0).bytes(at: 0).count
        let gpsOffset = photoOffset + photo(next: 0).bytes(at: 0).count
        let end = gpsOffset + gps.bytes(at: 0).count
        return header + image(photoOffset: photoOffset, gpsOffset: gpsOffset).bytes(at: header.count)
            + photo(next: end).bytes(at: photoOffset) + gps.bytes(at: gpsOffset)
            + (declaresAdobeRGB ? interoperability.bytes(at: end) : [])
    }

    private var gps: TIFFDirectory {
        let latitude = rawLatitude ?? latitude.map { RawCoordinate(degrees: $0, positive: "N", negative: "S") }
        let longitude = rawLongitude ?? longitude.map { RawCoordinate(degrees: $0, positive: "E", negative: "W") }
        let dateAndTime = gpsTime?.split(separator: " ")
        let clock = dateAndTime?.last?.split(separator: ":").compactMap { Double($0) }
        return TIFFDirectory([
            .text(0x01, latitude?.hemisphere), .ratios(0x02, latitude?.ratios),
            .text(0x03, longitude?.hemisphere), .ratios(0x04, longitude?.ratios),
            .byte(0x05, altitude.map { $0.sign == .minus ? 1 : 0 }), .ratios(0x06, altitude.map { [ratio($0)] }),
            .ratios(0x07, clock?.map { ratio($0) }),
            .text(0x10, heading.map { _ in headingIsMagnetic ? "M" : "T" }), .ratios(0x11, heading.map { [ratio($0)] }),
            .text(0x1D, dateAndTime?.first.map(String.init)), .ratios(0x1F, accuracy.map { [ratio($0)] }),
        ])
    }
}

private func ratio(_ value: Double, over denominator: Int = 1000) -> (Int, Int) {
    Int(exactly: (abs(value) * Double(denominator)).rounded()).map { ($0, denominator) } ?? (0, 0)
}
