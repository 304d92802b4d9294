import Formats
import SystemSupport
import TrigpointAPI
import TrigpointCommon

/// The named points of an uploaded file.
struct PlaceFile: Sendable {
    enum Column: String, SpreadsheetColumn {
        case name, address, latitude, longitude

        var otherNames: [String] {
            switch self {
            case .name: ["title", "place", "placename"]
            case .address: ["street", "streetaddress"]
            case .latitude: ["lat", "y"]
            case .longitude: ["lon", "lng", "long", "x"]
            }
        }
    }

    static let maxBytes = 20_000_000
    static let maxPlaces = 50_000

    private(set) var places: [NewPlace] = []
    /// The number of features that were skipped because they are not named points.
    private(set) var ignored = 0
    private(set) var unreadHeadings: [String]?

    /// Reads the file. This blocks the thread.
    init(opening open: () throws -> File) throws {
        let first = try open().read(upTo: 512).first { (0x21..<0x7F).contains($0) }
        if first == UInt8(ascii: "{") || first == UInt8(ascii: "<") {
            try readFeatures(open())
        } else {
            let sheet = try Spreadsheet<Column>(
                open(), needing: [.name, .latitude, .longitude], maxRows: Self.maxPlaces)
            unreadHeadings = sheet.unreadHeadings
            places = try sheet.read(each: "place") { row in
                guard
                    let position = try Coordinate(
                        givenLatitude: row.degrees(.latitude), longitude: row.degrees(.longitude))
                else { throw Problem.invalid("latitude", .required) }
                return try Self.place(named: row[.name] ?? "", address: row[.address], at: position)
            }
        }
    }

    private mutating func readFeatures(_ file: File) throws {
        do {
            try GeoFileReader.read(file) { feature in
                let name = feature.name?.nonEmpty ?? feature.property("name") ?? feature.property("title") ?? ""
                guard let point = feature.points.first, !name.asLine(maxLength: 1).isEmpty else {
                    ignored += 1
                    return
                }
                places.append(try Self.place(named: name, address: feature.property("address"), at: point.position))
                guard places.count <= Self.maxPlaces else {
                    throw Problem.unreadableFile(
                        "The file has more than \(Self.maxPlaces.counting("place")). Split it.")
                }
            }
        } catch let error as GeoFileError {
            throw Problem.unreadableFile(error.description)
        }
        guard !places.isEmpty else { throw Problem.unreadableFile("The file holds no point that has a name.") }
    }

    private static func place(named name: String, address: String?, at position: Coordinate) throws -> NewPlace {
        try NewPlace(
            PlaceDraft(
                name: name.asLine(maxLength: TextLimit.title), address: address?.asLine(maxLength: 300),
                latitude: position.latitude, longitude: position.longitude))
    }
}
