import Imaging
import TestPictures
import Testing

struct ExifTests {
    private func metadata(_ change: (inout TestPicture) -> Void) async throws -> PictureMetadata {
        var picture = TestPicture()
        change(&picture)
        return try await Workbench().inspect(picture).metadata
    }

    @Test("Every format is read by content, although named .jpg", arguments: PictureFormat.allCases)
    func readsEveryTag(format: PictureFormat) async throws {
        var expected = PictureMetadata()
        (expected.latitude, expected.longitude, expected.altitude, expected.accuracy) = (-33.5, 151.25, -12.5, 4.5)
        (expected.heading, expected.headingIsMagnetic) = (271.5, true)
        (expected.takenLocal, expected.utcOffset) = ("2023-12-30T23:04:21", "+11:00")
        expected.gpsTime = "2023-12-30T12:04:20Z"
        (expected.make, expected.model) = ("Acme", "Field 2")
        let facts = try await Workbench().inspect(.tagged(format))
        #expect(facts == PictureInfo(format: format, width: 64, height: 48, metadata: expected))
    }

    @Test func inventsNothing() async throws {
        #expect(try await metadata { _ in } == PictureMetadata())
    }

    @Test(
        "Unusable coordinates give no position",
        arguments: [
            RawCoordinate("N", [(0, 1), (0, 1), (0, 1)]), RawCoordinate("N", [(0, 0), (0, 0), (0, 0)]),
            RawCoordinate("N", [(51, 0), (28, 1), (0, 1)]), RawCoordinate("N", [(91, 1), (0, 1), (0, 1)]),
            RawCoordinate("", [(51, 1), (28, 1), (0, 1)]), RawCoordinate("N", []),
        ])
    func refusesPosition(latitude: RawCoordinate) async throws {
        let metadata = try await metadata { ($0.rawLatitude, $0.longitude) = (latitude, 0) }
        #expect(metadata.latitude == nil && metadata.longitude == nil)
    }

    @Test("The prime meridian is a place")
    func acceptsZeroLongitude() async throws {
        let metadata = try await metadata { ($0.latitude, $0.longitude) = (51.48, 0) }
        #expect(isClose(metadata.latitude, 51.48) && metadata.longitude == 0)
    }

    @Test("South and west are negative")
    func signsCoordinates() async throws {
        let metadata = try await metadata {
            $0.rawLatitude = RawCoordinate("S", [(18, 1), (32, 1), (4353, 100)])
            $0.rawLongitude = RawCoordinate("W", [(70, 1), (19, 1), (5240, 100)])
        }
        #expect(isClose(metadata.latitude, -18.545425) && isClose(metadata.longitude, -70.331222))
    }

    @Test("A time without an offset stays as the camera wrote it")
    func keepsLocalTime() async throws {
        let metadata = try await metadata { $0.takenLocal = "2023:12:30 23:04:21" }
        #expect(metadata.takenLocal == "2023-12-30T23:04:21" && metadata.utcOffset == nil)
    }

    @Test("The offset is that of the original time", arguments: ["+02:00", "-03:30", nil])
    func usesOriginalOffset(offset: String?) async throws {
        #expect(try await metadata { ($0.offsetTime, $0.offsetTimeOriginal) = ("+01:00", offset) }.utcOffset == offset)
    }

    @Test(arguments: [
        "0000:00:00 00:00:00", "    :  :     :  :  ", "2023:02:30 10:00:00", "2023:12:30 24:00:00", "+25:00",
    ])
    func refusesImpossibleTimes(text: String) async throws {
        #expect(
            try await metadata { ($0.takenLocal, $0.gpsTime, $0.offsetTimeOriginal) = (text, text, text) } == .init())
    }

    @Test(arguments: [(0, 0), (360, 0), (361, nil), (.nan, nil)] as [(Double, Double?)])
    func keepsHeadingsInRange(stored: Double, expected: Double?) async throws {
        #expect(try await metadata { $0.heading = stored }.heading == expected)
    }

    @Test func seaLevelHasNoSign() async throws {
        #expect(try await metadata { $0.altitude = -0.0 }.altitude?.sign == .plus)
    }

    @Test func tidiesCameraNames() async throws {
        let metadata = try await metadata {
            ($0.make, $0.model) = (" Ac\u{1B}me\n ", String(repeating: "é", count: 300))
        }
        #expect(metadata.make == "Acme" && metadata.model?.count == 100)
    }
}
