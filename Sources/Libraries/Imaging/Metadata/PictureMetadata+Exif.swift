import Foundation
import TrigpointCore

extension PictureMetadata {
    init(exif: any ExifTags) {
        self.init()
        setPosition(
            latitude: Axis.latitude.degrees(exif.numbers(.latitude), hemisphere: exif.text(.latitudeRef)?.first),
            longitude: Axis.longitude.degrees(exif.numbers(.longitude), hemisphere: exif.text(.longitudeRef)?.first))
        setAltitude(exif.number(.altitude), isBelowSeaLevel: exif.number(.altitudeRef) == 1)
        setAccuracy(exif.number(.positioningError))
        setHeading(exif.number(.direction), reference: exif.text(.directionRef))
        setCamera(make: exif.text(.make), model: exif.text(.model))
        takenLocal = exif.text(.dateTimeOriginal).flatMap(ExifDateTime.init)?.local
        utcOffset = exif.text(.offsetTimeOriginal).flatMap(UTCOffset.init(recorded:))?.description
        gpsTime = exif.gpsTime?.utc
        setCaption(exif.text(.imageDescription))
    }

    /// Reads only the time when the file was made, which ExifTool calls `CreateDate`.
    init(creationIn exif: any ExifTags) {
        self.init()
        takenLocal = exif.text(.dateTimeDigitized).flatMap(ExifDateTime.init)?.local
        utcOffset = exif.text(.offsetTimeDigitized).flatMap(UTCOffset.init(recorded:))?.description
    }

    /// Reads only the caption of an IPTC block: data set 120 of record 2, if it is UTF-8.
    init(iptc bytes: [UInt8]) {
        self.init()
        guard let start = bytes.firstRange(of: [0x1C, 2, 120])?.upperBound else { return }
        let text = bytes[start...].dropFirst(2).prefix(bytes[start...].prefix(2).bigEndianValue)
        setCaption(String(decoding: text, as: UTF8.self))
    }
}

extension ExifTags {
    /// Whether the picture is in Adobe RGB, which cameras say by the index `R03` and not by a profile (DCF 2.0).
    var declaresAdobeRGB: Bool {
        number(.colourSpace) == 2 || number(.colourSpace) == 0xFFFF && text(.interoperabilityIndex) == "R03"
    }

    var orientation: Int? {
        number(.orientation).flatMap { (1...8).contains($0) ? Int($0) : nil }
    }

    fileprivate var gpsTime: ExifDateTime? {
        let clock = numbers(.timeStamp).compactMap { (0...60).contains($0) ? Int($0) : nil }
        guard let date = text(.dateStamp), clock.count == 3 else { return nil }
        return ExifDateTime(date.prefix(10) + String(format: " %02d:%02d:%02d", clock[0], clock[1], clock[2]))
    }
}

// Numbered as in CIPA DC-008, the EXIF standard.
extension TagName {
    fileprivate static let imageDescription = image(0x010E)
    fileprivate static let dateTimeDigitized = photo(0x9004)
    fileprivate static let offsetTimeDigitized = photo(0x9012)
    fileprivate static let colourSpace = photo(0xA001)
    fileprivate static let interoperabilityIndex = TagName(directory: .interoperability, number: 1)
    fileprivate static let make = image(0x010F)
    fileprivate static let model = image(0x0110)
    fileprivate static let orientation = image(0x0112)
    fileprivate static let dateTimeOriginal = photo(0x9003)
    fileprivate static let offsetTimeOriginal = photo(0x9011)
    fileprivate static let latitudeRef = gps(0x01)
    fileprivate static let latitude = gps(0x02)
    fileprivate static let longitudeRef = gps(0x03)
    fileprivate static let longitude = gps(0x04)
    fileprivate static let altitudeRef = gps(0x05)
    fileprivate static let altitude = gps(0x06)
    fileprivate static let timeStamp = gps(0x07)
    fileprivate static let directionRef = gps(0x10)
    fileprivate static let direction = gps(0x11)
    fileprivate static let dateStamp = gps(0x1D)
    fileprivate static let positioningError = gps(0x1F)
}
