import Foundation
import Geospatial
import SystemSupport

/// Decodes GeoJSON a feature at a time, with Foundation, and converts its positions to WGS 84.
struct GeoJSONParser: GeoParser {
    let format: GeoFileReader.Format? = .geoJSON
    private let decoder = JSONDecoder()
    private var splitter: GeoJSONSplitter
    private var featureCount = 0
    private let isLenient: Bool

    init(_ options: GeoFileReader.Options) {
        (splitter, isLenient) = (GeoJSONSplitter(options), options.isLenient)
        decoder.userInfo[GeoJSONSystems.key] = GeoJSONSystems(collection: options.system)
    }

    /// Returns the name in the top-level `crs`. That may follow the features, so this reads through the whole file.
    static func declaredSystem(of file: File, _ options: GeoFileReader.Options) throws -> String? {
        struct Frame: Decodable { let crs: GeoJSONSystems.Declaration? }
        let text = TextChunks(file, encoding: options.encoding)
        var splitter = GeoJSONSplitter(options)
        while let bytes = try text.next() {
            guard let frame = try splitter.read(bytes).first(where: { !$0.isMember }) else { continue }
            return (try? JSONDecoder().decode(Frame.self, from: Data(frame.text)))?.crs?.name
        }
        return nil
    }

    mutating func read(_ bytes: [UInt8]) throws(FormatError) -> [GeoFeature] {
        var features: [GeoFeature] = []
        for piece in try splitter.read(bytes) {
            let feature: GeoFeature?
            do {
                feature = try decode(piece.text)
            } catch {
                guard isLenient, piece.isMember else {
                    throw error.at(piece.isMember || featureCount == 0 ? "Feature \(featureCount + 1)" : "The file")
                }
                feature = GeoFeature(fault: error.text)
            }
            guard let feature else { continue }
            featureCount += 1
            features.append(feature)
        }
        return features
    }

    mutating func finish() throws(FormatError) -> [GeoFeature] {
        try splitter.finish()
        return []
    }

    private func decode(_ text: [UInt8]) throws(GeoParseError) -> GeoFeature? {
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
            throw GeoParseError("is not valid JSON")
        }
    }
}
