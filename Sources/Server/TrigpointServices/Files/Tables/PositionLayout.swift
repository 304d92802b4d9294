import Formats
import TrigpointAPI
import TrigpointCommon

/// Which columns of a table hold its positions.
package enum PositionLayout: Equatable, Sendable {
    case pair(north: Int, east: Int)
    case single(Int)

    private typealias Axes = (north: WordList, east: WordList)

    private static let degrees: Axes = (
        """
        lat latitude latitud latitudine breitengrad breedtegraad breddegrad breddgrad leveysaste szélesség laiuskraad \
        широта gpslatitude gpslat decimallatitude
        """,
        """
        lon lng long longitude longitud longitudine längengrad laengengrad lengtegraad længdegrad lengdegrad längdgrad \
        pituusaste hosszúság pikkuskraad долгота довгота gpslongitude gpslon gpslong decimallongitude
        """
    )
    /// Words that also mean a width and a length, or a side, and so count only above values with several decimals.
    private static let doubtful: Axes = (
        "north nord norte breite breedte szerokość šířka širina platums platuma ширина πλάτος",
        "east ost est este länge laenge lengte długość délka dĺžka dužina dolžina garums ilguma дължина μήκος"
    )
    private static let grid: Axes = (
        "y ycoord ycoordinate northing northings hochwert nordwert",
        "x xcoord xcoordinate easting eastings rechtswert ostwert"
    )
    private static let fillers: WordList = """
        gps wgs 84 dd deg degrees decimal coord* koord* point geo geogra* γεωγραφικό географска zeměpisná
        """
    private static let wholePosition: WordList = """
        location position coord* koord* gps geopoint geolocation geom* wkt point latlon latlng latlong lonlat lnglat \
        standort ubicación posición posizione localisation localização locatie positie współrzędne souřadnice poloha
        """

    /// Finds the position's columns among those that are `free`. Throws if several would do.
    ///
    /// - Parameter isProjected: Whether a coordinate system with eastings and northings has been chosen.
    package static func find(in columns: [ColumnSample], among free: [Int], isProjected: Bool) throws(Problem) -> Self?
    {
        let search = Search(columns: columns, free: free)
        if isProjected {
            if let pair = try search.pair(grid) { return pair }
            if let single = try search.single(isProjected: true) { return single }
        }
        if let pair = try search.pair(degrees) { return pair }
        if let pair = try search.pair(doubtful, needsDecimals: true) { return pair }
        if let single = try search.single(isProjected: false) { return single }
        if let pair = try search.pair(grid) { return pair }
        return try search.single(isProjected: true)
    }

    /// Finds the column for one axis, where the other's has been chosen.
    package static func find(_ axis: PositionParser.Axis, in columns: [ColumnSample], among free: [Int]) -> Int? {
        let lists = [degrees, grid].map { axis == .north ? $0.north : $0.east }
        return lists.lazy.compactMap { list in free.first { columns[$0].says(list, beside: fillers) } }.first
    }

    /// Whether the headings alone name a position.
    package static func isNamed(in columns: [ColumnSample]) -> Bool {
        [degrees, grid].contains { axes in
            [axes.north, axes.east].allSatisfy { list in columns.contains { $0.says(list, beside: fillers) } }
        }
    }

    /// Returns a column that looks as if it held a position or half of one, though `find` has not taken it.
    package static func suspect(in columns: [ColumnSample], among free: [Int]) -> Int? {
        let precise = free.filter { columns[$0].holds { hasDecimals($0, atLeast: 4) } }
        return free.first { index in
            [degrees.north, degrees.east].contains(where: columns[index].mentions) && columns[index].holds(isNumeric)
        } ?? (precise.count > 1 ? precise.first : nil)
    }

    /// Whether a column's heading says that its pairs have the longitude first, as `lon, lat` does.
    package static func isEastFirst(_ heading: String) -> Bool {
        let first = heading.plainWords.first { word in
            [degrees.north, degrees.east, "x y xy lonlat lnglat longlat"].contains { $0.contains(word) }
        }
        return first.map { !degrees.north.contains($0) && $0 != "y" } ?? false
    }

    /// Throws if the values are eastings and northings, which mean nothing without their coordinate system.
    package func requireDegrees(in columns: [ColumnSample]) throws(Problem) {
        let isLarge = { (text: String) in abs(Double(text.replacing(",", with: ".")) ?? 0) > 1000 }
        let suspects =
            switch self {
            case .pair(let north, let east): [east, north].filter { columns[$0].holds(isLarge) }
            case .single(let index):
                [index].filter { columns[$0].holds { PositionParser.split($0).map { isLarge($0.north) } == true } }
            }
        guard let column = suspects.first.map({ columns[$0] }) else { return }
        throw .unreadableFile(
            "\(column.heading.quoted) has values such as \((column.values.first ?? "").quoted), which are not degrees. "
                + "Choose their coordinate system, such as EPSG:27700.", needs: Parameter.crs.name)
    }

    private static func isNumeric(_ text: String) -> Bool {
        Double(text.replacing(",", with: ".")) != nil
            || [DegreesParser.latitude, .longitude].contains { (try? $0.read(text)) != nil }
    }

    private static func hasDecimals(_ text: String, atLeast count: Int) -> Bool {
        let parts = text.split { $0 == "." || $0 == "," }
        return text.contains("°")
            || parts.count == 2 && parts[1].count >= count && (try? DegreesParser.longitude.read(text)) != nil
    }

    private struct Search {
        let columns: [ColumnSample]
        let free: [Int]

        /// Finds two headings that differ only in their axis, such as `spot-Latitude` and `spot-Longitude`.
        func pair(_ axes: Axes, needsDecimals: Bool = false) throws(Problem) -> PositionLayout? {
            let norths = candidates(axes.north, without: axes.east, needsDecimals)
            let easts = candidates(axes.east, without: axes.north, needsDecimals)
            var pairs = norths.flatMap { north in
                easts.filter { $0.rest == north.rest }.map { (north: north, east: $0) }
            }
            if pairs.contains(where: { !columns[$0.north.index].values.isEmpty }) {
                pairs.removeAll { columns[$0.north.index].values.isEmpty }
            }
            if pairs.contains(where: \.north.rest.isEmpty) { pairs.removeAll { !$0.north.rest.isEmpty } }
            guard let first = pairs.first else { return nil }
            guard let second = pairs.dropFirst().first else {
                return .pair(north: first.north.index, east: first.east.index)
            }
            throw first.north.index == second.north.index
                ? ambiguity(first.east.index, second.east.index, "longitude")
                : ambiguity(first.north.index, second.north.index, "latitude")
        }

        /// Finds a column of geometries, or of pairs of numbers under a heading that says so.
        func single(isProjected: Bool) throws(Problem) -> PositionLayout? {
            let found = free.filter { index in
                let column = columns[index]
                let isNamed = column.mentions(wholePosition) || column.mentions(degrees.north)
                return column.holds { text in
                    guard let (north, east) = PositionParser.split(text) else { return false }
                    let isDegrees =
                        (try? DegreesParser.latitude.read(north)) != nil
                        || (try? DegreesParser.longitude.read(north)) != nil
                    return isDegrees != isProjected
                        && (isNamed || PositionParser.isGeometry(text)
                            || [north, east].allSatisfy { hasDecimals($0, atLeast: 4) })
                }
            }
            let geometries = found.filter { columns[$0].holds(PositionParser.isGeometry) }
            let best = geometries.isEmpty ? found : geometries
            guard best.count < 2 else { throw ambiguity(best[0], best[1], "position") }
            return best.first.map(PositionLayout.single)
        }

        private func candidates(_ list: WordList, without other: WordList, _ needsDecimals: Bool) -> [(
            index: Int, rest: [String]
        )] {
            free.compactMap { index in
                let column = columns[index]
                guard column.mentions(list), !column.mentions(other) else { return nil }
                let rest = column.words.filter { !list.contains($0) && !fillers.contains($0) }
                let fits =
                    needsDecimals && !column.mentions("geogra* zeměpisná")
                    ? column.holds { hasDecimals($0, atLeast: 3) } : rest.isEmpty || column.mayHold(isNumeric)
                return fits ? (index, rest) : nil
            }
        }

        private func ambiguity(_ one: Int, _ other: Int, _ what: String) -> Problem {
            .unclearColumns(
                "Both \(columns[one].heading.quoted) and \(columns[other].heading.quoted) could be the \(what). Choose one."
            )
        }
    }
}

extension Problem {
    /// The refusal of a table until someone says what its columns hold.
    package static func unclearColumns(_ question: String) -> Problem { .unreadableFile(question, needs: "columns") }

    package static let noPositionColumns = unclearColumns(
        "The file has no headings for a latitude and a longitude. Say which columns hold the position.")
}
