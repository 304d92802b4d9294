import Foundation

/// Splits the top-level `features` array into its members as they arrive, and decodes each with Foundation.
struct GeoJSONParser: GeoParser {
    private static let maxDepth = 64
    private static let maxFeatureBytes = 50_000_000
    private static let featuresKey = Array(#""features":"#.utf8)

    let format: GeoFileReader.Format? = .geoJSON
    private let decoder = JSONDecoder()
    private var utf16: UTF16Transcoder?
    /// The text outside the `features` array, without white space.
    private var frame: [UInt8] = []
    private var feature: [UInt8] = []
    private var featureCount = 0
    private var (depth, isInFeatures, isInString, isEscaped) = (0, false, false, false)

    private let isLenient: Bool

    init(recognising sample: [UInt8], isLenient: Bool) {
        (utf16, self.isLenient) = (UTF16Transcoder(recognising: sample), isLenient)
    }

    mutating func read(_ bytes: [UInt8]) throws(GeoFileError) -> [GeoFeature] {
        var features: [GeoFeature] = []
        for byte in utf16?.utf8(from: bytes) ?? bytes {
            if isInString {
                isInString = isEscaped || byte != UInt8(ascii: "\"")
                isEscaped = !isEscaped && byte == UInt8(ascii: "\\")
                keep(byte)
            } else if byte > 0x20 && (depth > 0 || byte < 0x80) {
                try take(byte, into: &features)
            } else if byte == 0 {
                throw .unknownFormat
            } else if let last = isInFeatures ? feature.last : nil, last >= UInt8(ascii: "-"), last <= UInt8(ascii: "9")
            {
                // Keep the space, or two numbers would merge into one.
                feature.append(UInt8(ascii: " "))
            }
        }
        guard max(frame.count, feature.count) <= Self.maxFeatureBytes else {
            throw GeoParseError("is larger than 50 MB").at(place)
        }
        return features
    }

    mutating func finish() throws(GeoFileError) -> [GeoFeature] {
        guard depth == 0, !isInString else { throw GeoParseError("is cut short").at(place) }
        return []
    }

    private var place: String { isInFeatures || featureCount == 0 ? "Feature \(featureCount + 1)" : "The file" }

    private mutating func keep(_ byte: UInt8) { if isInFeatures { feature.append(byte) } else { frame.append(byte) } }

    private mutating func take(_ byte: UInt8, into features: inout [GeoFeature]) throws(GeoFileError) {
        let closes = byte == UInt8(ascii: "]") || byte == UInt8(ascii: "}")
        if isInFeatures, depth == 2, closes || byte == UInt8(ascii: ",") {
            if !feature.isEmpty { features += try decode(feature) }
            feature.removeAll(keepingCapacity: true)
            guard closes else { return }
            isInFeatures = false
        }
        let opensFeatures =
            depth == 1 && byte == UInt8(ascii: "[")
            && frame.suffix(Self.featuresKey.count).elementsEqual(Self.featuresKey)
        keep(byte)
        isInFeatures = isInFeatures || opensFeatures
        isInString = byte == UInt8(ascii: "\"")
        depth += closes ? -1 : byte == UInt8(ascii: "[") || byte == UInt8(ascii: "{") ? 1 : 0
        guard depth <= Self.maxDepth else { throw GeoParseError("is nested more than 64 levels deep").at(place) }
        // A file may also hold a bare feature or geometry, or one on each line.
        if depth <= 0 {
            features += try decode(frame)
            frame = []
        }
    }

    private mutating func decode(_ text: [UInt8]) throws(GeoFileError) -> [GeoFeature] {
        let feature: GeoFeature?
        do {
            feature = try read(object: text)
        } catch {
            guard isLenient, isInFeatures else { throw error.at(place) }
            feature = GeoFeature(fault: error.text)
        }
        guard let feature else { return [] }
        featureCount += 1
        return [feature]
    }

    private func read(object text: [UInt8]) throws(GeoParseError) -> GeoFeature? {
        do {
            return try decoder.decode(GeoJSONObject.self, from: Data(text)).feature
        } catch let complaint as GeoParseError {
            throw complaint
        } catch DecodingError.keyNotFound(let key, _) {
            throw GeoParseError("has no “\(key.stringValue)”, so it is not GeoJSON")
        } catch DecodingError.typeMismatch(_, let context), DecodingError.valueNotFound(_, let context) {
            let name = context.codingPath.last { $0.intValue == nil }?.stringValue ?? "content"
            throw GeoParseError("has “\(name)” of a shape that GeoJSON does not allow")
        } catch {
            let isText = String(validating: text, as: UTF8.self) != nil
            throw GeoParseError(isText ? "is not valid JSON" : "is not UTF-8, as GeoJSON must be")
        }
    }
}
