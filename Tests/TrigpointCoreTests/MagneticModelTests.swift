import Testing
import TrigpointCore

struct MagneticModelTests {
    /// The declinations are those of pygeomag 1.1, another implementation of the model.
    @Test(arguments: [
        (80.0, 0.0, 2025.0, 1.281),
        (0.0, 120.0, 2025.0, -0.158),
        (-80.0, -120.0, 2027.5, 68.486),
        (-43.6, 172.4, 2027.0, 24.753),
        (52.09, 5.12, 2026.0, 2.702),
        (47.6, -122.3, 2029.5, 14.527),
        (64.1, -21.9, 2025.5, -11.394),
    ])
    func agreesWithAnotherImplementation(latitude: Double, longitude: Double, year: Double, declination: Double) throws
    {
        let time = Timestamp(milliseconds: Int64((year - 1970) * 365.2425 * 86_400_000))
        let position = try #require(Coordinate(latitude: latitude, longitude: longitude))
        #expect(abs(MagneticModel.declination(at: position, on: time) - declination) < 0.002)
    }

    @Test(arguments: [90.0, -90, 0]) func givesAHeadingAnywhereAndAtAnyTime(latitude: Double) throws {
        let position = try #require(Coordinate(latitude: latitude, longitude: 180))
        for time in [nil, Timestamp(milliseconds: .min), Timestamp(milliseconds: .max)] {
            #expect((0..<360).contains(MagneticModel.trueHeading(magnetic: 359, at: position, on: time)))
        }
    }
}
