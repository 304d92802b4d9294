import Foundation

/// A few towns in the layout of a GeoNames dump. Reading the real one for every server would slow the tests.
enum TestTowns {
    private static let towns = [
        ("Greenwich", 51.478, -0.011, "GB", 30_000, "Europe/London"),
        ("Amsterdam", 52.374, 4.890, "NL", 740_000, "Europe/Amsterdam"),
        ("Zürich", 47.367, 8.550, "CH", 340_000, "Europe/Zurich"),
        ("Arica", -18.475, -70.304, "CL", 185_000, "America/Santiago"),
        ("Suva", -18.142, 178.441, "FJ", 77_000, "Pacific/Fiji"),
    ]

    static func write(into folder: URL) throws -> String {
        let rows = towns.map { name, latitude, longitude, country, population, zone in
            "0\t\(name)\t\t\t\(latitude)\t\(longitude)\tP\tPPL\t\(country)\t\t\t\t\t\t\(population)\t\t\t\(zone)\t\n"
        }
        let file = folder.appending(path: "towns.txt")
        try Data(rows.joined().utf8).write(to: file)
        return file.path
    }
}
