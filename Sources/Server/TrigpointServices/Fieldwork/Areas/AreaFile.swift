import Formats
import SystemSupport
import TrigpointAPI
import TrigpointCommon

/// The polygons of an uploaded file.
package struct AreaFile: Sendable {
    package static let maxBytes = 50_000_000
    private static let maxAreas = 20_000
    private static let maxCorners = 2_000_000
    private static let maxAttributes = 100
    /// The properties that may hold an area's name, in order of preference. The feature's id is the last resort.
    private static let commonNameProperties = [
        "name", "title", "label", "parcel", "parcel_id", "field", "field_id", "flik", "id",
    ]

    private(set) var areas: [NewArea] = []
    /// The number of features that were skipped because they have no polygon.
    private(set) var ignored = 0

    /// Reads the files. This blocks the thread.
    init(layers: [File], nameProperty: String?) throws {
        var (cornerCount, seenProperties, hasNameProperty) = (0, Set<String>(), false)
        do {
            for file in layers {
                try GeoFileReader.read(file) { feature in
                    guard let outline = feature.outline else {
                        ignored += 1
                        return
                    }
                    let named = nameProperty.flatMap(feature.property)
                    hasNameProperty = hasNameProperty || named != nil
                    if areas.isEmpty { seenProperties = Set(feature.properties.keys) }
                    let defaultName =
                        feature.name?.nonEmpty ?? Self.commonNameProperties.lazy.compactMap(feature.property).first
                    let area = try Self.area(
                        of: feature, outline, named: named ?? defaultName ?? feature.id,
                        number: areas.count + ignored + 1)
                    areas.append(area)
                    cornerCount += area.cornerCount
                    guard areas.count <= Self.maxAreas, cornerCount <= Self.maxCorners else {
                        throw Problem.unreadableFile(
                            "The file has more than \(Self.maxAreas.counting("area")) or \(Self.maxCorners.counting("corner")). Split it."
                        )
                    }
                }
            }
        } catch let error as GeoFileError {
            throw Problem.unreadableFile(error.description)
        }
        guard !areas.isEmpty else { throw Problem.unreadableFile("The file holds no polygon, only points or lines.") }
        if let nameProperty, !hasNameProperty {
            let known = seenProperties.sorted().prefix(20).map(\.quoted).joined(separator: ", ").nonEmpty ?? "none"
            throw Problem.unreadableFile("No area has the property \(nameProperty.quoted). The first has: \(known).")
        }
    }

    private static func area(
        of feature: GeoFeature, _ outline: Outline, named name: String?, number: Int
    ) throws -> NewArea {
        let attributes = feature.properties.sorted { $0.key < $1.key }.prefix(maxAttributes)
            .map { ($0.key.asLine(maxLength: 100), $0.value.asLine(maxLength: 1000)) }
        do {
            return try NewArea(
                id: nil, name: name?.asLine(maxLength: TextLimit.title).nonEmpty, outline: outline,
                attributes: Dictionary(attributes) { first, _ in first })
        } catch let problem as Problem {
            throw Problem.unreadableFile("Feature \(number): \(problem.detail)")
        }
    }
}

extension GeoFeature {
    /// Returns a property's value, ignoring the case of its name. Nil if it is missing or empty.
    func property(_ name: String) -> String? {
        let value =
            properties[name]
            ?? properties.filter { $0.key.ignoringCaseAndSpacing == name.ignoringCaseAndSpacing }.values.min()
        return value?.nonEmpty
    }
}
