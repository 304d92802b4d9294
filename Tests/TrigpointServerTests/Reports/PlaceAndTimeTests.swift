import Imaging
import TestPictures
import TestServer
import Testing
import TrigpointAPI

@Suite(.serialized) struct PlaceAndTimeTests {
    @Test func zerosAreNoPositionButThePrimeMeridianIs() async throws {
        try await Site.with { site in
            let zeros = try photo { ($0.latitude, $0.longitude) = (0, 0) }
            let undefined = try photo {
                $0.rawLatitude = RawCoordinate("N", [(51, 0), (0, 0), (0, 0)])
                $0.rawLongitude = RawCoordinate("E", [(4, 0), (0, 0), (0, 0)])
            }
            #expect(try await site.owner.submit(nil, [zeros, undefined]).position == nil)
            let report = try await site.owner.submit(nil, [zeros, photo { ($0.latitude, $0.longitude) = (51.48, 0) }])
            #expect(report.geometry?.coordinates == [0, 51.48])
            #expect(report.positionSource == .exif && report.town?.name == "Greenwich")
        }
    }

    @Test func southAndWestAreNegativeAndAGivenPositionWins() async throws {
        try await Site.with { site in
            let bytes = try photo {
                $0.rawLatitude = RawCoordinate("S", [(18, 1), (32, 1), (4353, 100)])
                $0.rawLongitude = RawCoordinate("W", [(70, 1), (19, 1), (5240, 100)])
            }
            let position = try #require(await site.owner.submit(nil, [bytes]).position)
            #expect(abs(position.latitude + 18.545425) < 1e-6 && abs(position.longitude + 70.331222) < 1e-6)

            let given = try await site.owner.submit(
                ReportDraft(latitude: 1, longitude: 2, positionSource: .device), [bytes])
            #expect(given.geometry?.coordinates == [2, 1] && given.positionSource == .device)
            #expect(given.photos[0].capture?.latitude == position.latitude)
        }
    }

    @Test func aReportWithoutAPositionIsListedAndCanBePinned() async throws {
        try await Site.with { site in
            try await site.owner.submit(ReportDraft(latitude: 52, longitude: 5))
            let lost = try await site.owner.submit()
            #expect(try await site.owner.get(lost.path).text.contains(#""geometry":null"#))
            #expect(try await site.owner.reports().count == 2)
            #expect(try await site.owner.clusters().map(\.count) == [1])

            let pinned: Report = try await site.owner.call("PATCH", lost.path, #"{"latitude":47.4,"longitude":8.5}"#)
                .decoded()
            #expect(pinned.positionSource == .manual && pinned.town?.name == "Zürich")
            #expect(pinned.photos == lost.photos)
            #expect(try await site.owner.clusters().map(\.count) == [2])
        }
    }

    @Test func everyOrientationAndFormatIsServedUpright() async throws {
        try await Site.with { site in
            let turnedTwice = try photo { ($0.format, $0.orientation, $0.containerTurns) = (.heic, 6, 3) }
            let oriented = try (1...8).map { orientation in try photo { $0.orientation = orientation } }
            let photos = try await site.owner.submit(nil, oriented + [turnedTwice]).photos
            #expect(photos.map(\.width) == [64, 64, 64, 64, 48, 48, 48, 48, 48])
            for photo in photos {
                for url in [photo.thumbnailURL, photo.previewURL] {
                    let picture = try JPEGHeader(await site.owner.get(url).body)
                    #expect((picture.width, picture.height) == (photo.width, photo.height))
                }
            }
        }
    }

    @Test func aPictureNamedJPGIsReadByItsContent() async throws {
        try await Site.with { site in
            let pictures = try PictureFormat.allCases.map { try TestPicture(format: $0).data() }
            let photos = try await site.owner.submit(nil, pictures).photos
            #expect(photos.map(\.mediaType) == PictureFormat.allCases.map(\.mediaType))
        }
    }

    @Test func anOffsetIsRecordedOrDerivedOrAssumed() async throws {
        try await Site.with { site in
            func offset(_ zone: String, _ clock: String, _ change: (inout TestPicture) -> Void = { _ in }) async throws
                -> String
            {
                try await site.owner.call("PATCH", project, #"{"time_zone":"\#(zone)"}"#)
                let report = try await site.owner.submit(
                    nil,
                    [
                        photo {
                            $0.takenLocal = clock
                            change(&$0)
                        }
                    ])
                return
                    "\(report.takenLocal?.description ?? "")\(report.utcOffset ?? .utc) \(report.utcOffsetSource ?? "")"
            }
            let (evening, amsterdam) = ("2023:12:30 23:04:21", "Europe/Amsterdam")
            #expect(try await offset("Asia/Singapore", evening) == "2023-12-30T23:04:21+08:00 assumed")
            #expect(try await site.owner.reports("from=2023-12-30&to=2023-12-30").count == 1)
            let offsets = try await [
                offset(amsterdam, evening) { ($0.offsetTime, $0.offsetTimeOriginal) = ("+01:00", "+02:00") },
                offset(amsterdam, evening) { $0.gpsTime = "2023:12:30 17:33:50" },
                offset(amsterdam, evening) { $0.gpsTime = "2023:12:28 17:33:50" },
                offset(amsterdam, "2024:03:31 01:59:00"), offset(amsterdam, "2024:03:31 03:00:00"),
                offset("America/New_York", "2024:03:10 03:30:00"),
            ]
            #expect(
                offsets == [
                    "2023-12-30T23:04:21+02:00 recorded", "2023-12-30T23:04:21+05:30 gps",
                    "2023-12-30T23:04:21+01:00 assumed", "2024-03-31T01:59:00+01:00 assumed",
                    "2024-03-31T03:00:00+02:00 assumed", "2024-03-10T03:30:00-04:00 assumed",
                ])
        }
    }

    @Test func aBoxAcrossTheAntimeridianFindsBothSides() async throws {
        try await Site.with { site in
            let wrapped = try await site.owner.submit(ReportDraft(latitude: -17, longitude: -182.8))
            #expect(abs(try #require(wrapped.position).longitude - 177.2) < 1e-9)
            for longitude in [179.5, -179.5, 0] {
                try await site.owner.submit(ReportDraft(latitude: -17, longitude: longitude))
            }
            let box = "bbox=179,-18,-179,-16"
            #expect(try await site.owner.reports(box).map(\.position?.longitude) == [-179.5, 179.5])
            #expect(try await site.owner.clusters("\(box)&zoom=9").map(\.count) == [1, 1])
            #expect(try await site.owner.clusters("\(box)&zoom=2").map(\.bbox) == [[179.5, -17, -179.5, -17]])
        }
    }
}
