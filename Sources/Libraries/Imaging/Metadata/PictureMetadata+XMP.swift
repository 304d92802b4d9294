import TrigpointCore

extension PictureMetadata {
    init(_ xmp: XMPPacket) {
        self.init()
        setPosition(
            latitude: xmp.coordinate("GPSLatitude", along: .latitude),
            longitude: xmp.coordinate("GPSLongitude", along: .longitude))
        setAltitude(xmp.number(.exif, "GPSAltitude"), isBelowSeaLevel: xmp[.exif, "GPSAltitudeRef"] == "1")
        setAccuracy(xmp.number(.exifEX, "GPSHPositioningError") ?? xmp.number(.exif, "GPSHPositioningError"))
        setHeading(xmp.number(.exif, "GPSImgDirection"), reference: xmp[.exif, "GPSImgDirectionRef"])
        setCamera(make: xmp[.tiff, "Make"], model: xmp[.tiff, "Model"])
        let taken = xmp[.exif, "DateTimeOriginal"].flatMap(ExifDateTime.init)
        takenLocal = taken?.local
        utcOffset = taken?.offset?.description
        gpsTime = xmp[.exif, "GPSTimeStamp"].flatMap(ExifDateTime.init)?.utc
        setCaption(xmp[.dublinCore, "description"])
        // A drone's camera turns apart from the aircraft, so the aircraft's own heading does not count.
        let yaws: [(XMPPacket.Namespace, String)] = [
            (.dji, "GimbalYawDegree"), (.parrot, "CameraYawDegree"), (.panorama, "PoseHeadingDegrees"),
        ]
        if heading == nil, let yaw = yaws.lazy.compactMap(xmp.number).first {
            setHeading(yaw < 0 ? yaw + 360 : yaw, reference: nil)
        }
    }

    /// Reads only the time when the picture or its file was made.
    init(creationIn xmp: XMPPacket) {
        self.init()
        let made = [xmp[.photoshop, "DateCreated"], xmp[.basic, "CreateDate"]].lazy.compactMap {
            $0.flatMap(ExifDateTime.init)
        }.first
        (takenLocal, utcOffset) = (made?.local, made?.offset?.description)
    }

    /// Reads an XMP sidecar, or fails if it is no XMP. Give it only files that the user has chosen: it is not
    /// sandboxed.
    public init?(xmpSidecar bytes: [UInt8]) {
        guard let xmp = XMPPacket(bytes) else { return nil }
        self.init(xmp)
        fillGaps(from: PictureMetadata(creationIn: xmp))
    }
}

extension XMPPacket {
    /// Reads `324145/1000` or `324.145`.
    fileprivate func number(_ namespace: Namespace, _ name: String) -> Double? {
        guard let terms = self[namespace, name]?.numbers(separatedBy: "/") else { return nil }
        return terms.count == 2 ? terms[0] / terms[1] : terms.count == 1 ? terms[0] : nil
    }

    /// Reads the standard `48,53.32N` and `48,53,19N`, and the signed degrees that some programs write.
    fileprivate func coordinate(_ name: String, along axis: Axis) -> Double? {
        guard let text = self[.exif, name] else { return nil }
        return Double(text)
            ?? text.dropLast().numbers(separatedBy: ",").flatMap { axis.degrees($0, hemisphere: text.last) }
    }
}

extension StringProtocol {
    /// The numbers between the separators, or nil unless every part is a number.
    fileprivate func numbers(separatedBy separator: Character) -> [Double]? {
        let parts = split(separator: separator, omittingEmptySubsequences: false)
        let numbers = parts.compactMap { Double($0) }
        return numbers.count == parts.count ? numbers : nil
    }
}
