import Formats
import Geospatial
import TrigpointAPI
import TrigpointCommon

/// The polygons of an uploaded file.
package struct AreaFile: Sendable {
    package static let maxBytes = 50_000_000
    private static let maxAreas = 20_000
    private static let maxCorners = 2_000_000
    private static let (maxAttributes, maxWarnings) = (100, 20)
    /// The properties that may hold an area's name, in order of preference. The feature's id is the last resort.
    package static let commonNameProperties = [
        "name", "title", "label", "parcel", "parcel_id", "field", "field_id", "flik", "id",
    ]

    private(set) var areas: [NewArea] = []
    /// The number of features that were skipped because they have no polygon.
    private(set) var ignored = 0
    /// The first of the warnings.
    private var flaws: [String] = []
    private var (flawCount, cornerCount) = (0, 0)
    /// The bytes of memory that are left for more areas.
    private var room: Int
    private var hasNameProperty = false

    /// Reads the layers within `memory` bytes, some of which are for the feature at hand. This blocks the thread.
    init(layers: [AreaFileConverter.Layer], options: FileOptions, memory: Int) throws {
        room = max(memory / 2, memory - 100_000_000)
        let checker = ShapeChecker()
        for layer in layers {
            let (encoding, crs) = layer.isConverted ? (.utf8, nil) : (options.table.encoding, options.crs)
            _ = try Problem.reading {
                try GeoFileReader.read(layer.file, encoding: encoding, crs: crs) {
                    try add($0, nameProperty: options.nameProperty, checker: checker)
                }
            }
        }
        guard !areas.isEmpty else {
            throw Problem.unreadableFile(flaws.first ?? "The file holds no polygon, only points or lines.")
        }
        if let nameProperty = options.nameProperty, !hasNameProperty {
            let known = properties.prefix(20).map(\.name.quoted).joined(separator: ", ").nonEmpty ?? "none"
            throw Problem.unreadableFile("No area has the property \(nameProperty.quoted). The file has: \(known).")
        }
    }

    /// A sentence for each shape that was repaired or left out.
    var warnings: [String] {
        let more = flawCount - flaws.count
        return flaws + (more > 0 ? ["And \(more.counting("more shape")) like these."] : [])
    }

    /// The areas' properties, by name, with their first values.
    var properties: [ImportProperty] {
        let names = Set(areas.prefix(100).flatMap(\.attributes.keys)).sorted().prefix(Self.maxAttributes)
        return names.map { name in
            let values = areas.compactMap { $0.attributes[name]?.nonEmpty }
            return ImportProperty(
                name: name, examples: values.prefix(3).map { $0.asLine(maxLength: 40) },
                isUnique: Set(values).count == areas.count)
        }
    }

    private mutating func add(_ feature: GeoFeature, nameProperty: String?, checker: ShapeChecker) throws {
        guard let outline = feature.outline else {
            ignored += 1
            return
        }
        let chosen = nameProperty.flatMap(feature.property)
        hasNameProperty = hasNameProperty || chosen != nil
        let usual = feature.name?.nonEmpty ?? Self.commonNameProperties.lazy.compactMap(feature.property).first
        let name = (chosen ?? usual ?? feature.id)?.asLine(maxLength: TextLimit.title).nonEmpty
        let label = "Feature \(areas.count + ignored + 1)" + (name.map { ", \($0.quoted)" } ?? "")
        let attributes = Dictionary(
            feature.properties.sorted { $0.key < $1.key }.prefix(Self.maxAttributes)
                .map { ($0.key.asLine(maxLength: 100), $0.value.asLine(maxLength: 1000)) }
        ) { first, _ in first }
        var area: NewArea
        do {
            area = try NewArea(id: nil, name: name, outline: outline, attributes: attributes)
            if let flaw = checker.flaw(in: outline) {
                guard let repaired = flaw.repaired else {
                    let cause = flaw.isTangled ? "crosses itself too often to be repaired" : "encloses no land"
                    note("\(label): its outline \(cause), so it is left out.")
                    ignored += 1
                    return
                }
                // The id stays that of the shape as the file has it.
                area = try NewArea(id: area.id, name: name, outline: repaired, attributes: attributes)
                note(
                    "\(label): its outline was invalid (\(flaw.reason)), and is repaired to \(repaired.area.fixed(0)) m²."
                )
            }
        } catch let problem as Problem {
            throw Problem.unreadableFile("\(label): \(problem.detail)")
        }
        area.hasChosenName = chosen != nil
        areas.append(area)
        cornerCount += area.cornerCount
        guard areas.count <= Self.maxAreas, cornerCount <= Self.maxCorners else {
            throw Problem.unreadableFile(
                "The file has more than \(Self.maxAreas.counting("area")) or \(Self.maxCorners.counting("corner")). Split it."
            )
        }
        room -= area.byteCount
        guard room >= 0 else {
            throw Problem.unreadableFile("The file’s areas need more memory than this server has for them. Split it.")
        }
    }

    private mutating func note(_ flaw: String) {
        flawCount += 1
        if flaws.count < Self.maxWarnings { flaws.append(flaw) }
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
