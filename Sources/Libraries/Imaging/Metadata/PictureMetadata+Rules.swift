import Foundation
import TrigpointCore

// The rules for usable values, shared by EXIF and XMP. The range checks also reject NaN.
extension PictureMetadata {
    package mutating func setPosition(latitude: Double?, longitude: Double?) {
        guard let latitude, let longitude, (-90...90).contains(latitude), (-180...180).contains(longitude) else {
            return
        }
        // Cameras write 0,0 when they have no fix.
        guard latitude != 0 || longitude != 0 else { return }
        self.latitude = latitude.withUnsignedZero
        self.longitude = longitude.withUnsignedZero
    }

    package mutating func setAltitude(_ metres: Double?, isBelowSeaLevel: Bool) {
        guard let metres = metres.map({ isBelowSeaLevel ? -abs($0) : $0 }), (-12_000...100_000).contains(metres) else {
            return
        }
        altitude = metres.withUnsignedZero
    }

    package mutating func setAccuracy(_ metres: Double?) {
        guard let metres, (0...1_000_000).contains(metres) else { return }
        accuracy = metres.withUnsignedZero
    }

    mutating func setHeading(_ degrees: Double?, reference: String?) {
        guard let degrees, (0...360).contains(degrees) else { return }
        heading = degrees == 360 ? 0 : degrees.withUnsignedZero
        headingIsMagnetic = reference == "M"
    }

    package mutating func setCamera(make: String?, model: String?) {
        self.make = make.flatMap(Self.label)
        self.model = model.flatMap(Self.label)
    }

    /// Sets the caption, unless it is garbled, or is what a camera writes into every picture.
    mutating func setCaption(_ text: String?) {
        let scalars = (text ?? "").unicodeScalars.lazy.filter { !$0.isControl || $0 == "\n" }
        let caption = String(String.UnicodeScalarView(Array(scalars).prefix(2000))).trimmingCharacters(
            in: .whitespacesAndNewlines)
        // Makers' names and modes, card paths and file names, such as OLYMPUS DIGITAL CAMERA, dav and DCIM\100MEDIA.
        let boilerplate =
            /(?i).*digital (?:still )?camera.*|sony dsc|samsung.{0,20}|default|screenshot|created with .*|processed with .*|dcim[\\\/].*|.*\.jpe?g/
        let isCode =
            !caption.contains(" ")
            && (caption.contains(/[_\d=]/) || caption.count <= 3 && caption == caption.lowercased())
        guard caption.contains(where: \.isLetter), !caption.contains("\u{FFFD}"), !isCode,
            caption.wholeMatch(of: boilerplate) == nil,
            ![make, model].contains(caption)
        else { return }
        self.caption = caption
    }

    /// Takes from `other` each fact that is missing here. Values that only make sense together stay together.
    mutating func fillGaps(from other: PictureMetadata) {
        if latitude == nil { (latitude, longitude) = (other.latitude, other.longitude) }
        if heading == nil { (heading, headingIsMagnetic) = (other.heading, other.headingIsMagnetic) }
        altitude = altitude ?? other.altitude
        accuracy = accuracy ?? other.accuracy
        gpsTime = gpsTime ?? other.gpsTime
        make = make ?? other.make
        model = model ?? other.model
        caption = caption ?? other.caption
        if takenLocal == nil, other.takenLocal != nil {
            (takenLocal, utcOffset) = (other.takenLocal, other.utcOffset ?? utcOffset)
        } else if takenLocal != nil, takenLocal == other.takenLocal {
            utcOffset = utcOffset ?? other.utcOffset
        }
    }

    private static func label(_ text: String) -> String? {
        // Counted in scalars, because one Character can hold any number of combining marks.
        let printable = text.unicodeScalars.lazy
            .filter {
                ![.control, .format, .lineSeparator, .paragraphSeparator].contains($0.properties.generalCategory)
            }
            .drop(while: \.properties.isWhitespace)
        let label = String(String.UnicodeScalarView(Array(printable).prefix(100))).trimmingCharacters(in: .whitespaces)
        return label.isEmpty ? nil : label
    }
}

extension Double {
    fileprivate var withUnsignedZero: Double { self == 0 ? 0 : self }
}
