import Formats
import SystemSupport
import TrigpointAPI
import TrigpointCommon
import TrigpointStore
import ZIP

/// The named points of an uploaded file.
package struct PlaceFile: Sendable {
    package enum Column: String, SpreadsheetColumn {
        case address, name

        package var headings: WordList {
            switch self {
            case .name: "name title place placename bezeichnung titel nom nombre nome naam nazwa název navn namn име"
            case .address:
                """
                address street streetaddress adresse anschrift strasse dirección indirizzo morada adres adresa adress \
                адрес
                """
            }
        }

        package var words: WordList { self == .name ? "name title nom nombre nome naam" : "" }
    }

    static let maxPlaces = 50_000

    private(set) var places: [NewPlace] = []
    /// The number of features that were skipped because they are not named points.
    private(set) var ignored = 0
    private(set) var sheet: Spreadsheet<Column>?

    /// Reads the file. This blocks the thread.
    init(_ received: FileSource.Received, options: FileOptions, in folder: DataFolder) throws {
        let file = try received.open()
        guard try GeoFileReader.markup(of: file) == (false, false), !Self.isKMZ(file) else {
            try Problem.reading { try readFeatures(file, options: options) }
            return
        }
        let table = try TableContents(received, options: options, maxRows: Self.maxPlaces, in: folder)
        let sheet = try Spreadsheet<Column>(table, needing: [.name], hasPositions: true, options: options)
        guard sheet.layout != nil else { throw Problem.noPositionColumns }
        self.sheet = sheet
        places = try sheet.read(each: "place") { row in
            guard let position = try row.position() else { throw Problem.invalid("latitude", .required) }
            return try Self.place(named: row[.name] ?? "", address: row[.address], at: position)
        }
    }

    private static func isKMZ(_ file: File) -> Bool {
        guard let archive = try? ZIPReader(path: file.path) else { return false }
        while let entry = try? archive.nextEntry() { if entry.name.lowercased().hasSuffix(".kml") { return true } }
        return false
    }

    private mutating func readFeatures(_ file: File, options: FileOptions) throws {
        try GeoFileReader.read(file, encoding: options.table.encoding, crs: options.crs) { feature in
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

        guard !places.isEmpty else { throw Problem.unreadableFile("The file holds no point that has a name.") }
    }

    private static func place(named name: String, address: String?, at position: Coordinate) throws -> NewPlace {
        try NewPlace(
            PlaceDraft(
                name: name.asLine(maxLength: TextLimit.title), address: address?.asLine(maxLength: 300),
                latitude: position.latitude, longitude: position.longitude))
    }
}
