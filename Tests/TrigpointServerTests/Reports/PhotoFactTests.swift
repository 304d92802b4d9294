import Foundation
import TestPictures
import TestRandom
import TestServer
import Testing
import TrigpointAPI

@testable import TrigpointServices

/// Facts that come from beside a photo, or that are worked out from its own.
struct PhotoFactTests {
    @Test func fileNamesGiveTheirTimes() throws {
        let (now, local) = try (#require(Timestamp("2026-01-01T00:00:00Z")), #require(LocalTime("2025-05-06T15:04:05")))
        let timed = [
            "IMG_20250506_150405.jpg", "20250506150405.jpg", "WhatsApp Image 2025-05-06 at 15.04.05 (2).jpeg",
            "photo_2025-05-06_15-04-05.jpg",
            "signal-2025-05-06-150405.jpg", "Screenshot 2025-05-06 at 3.04.05\u{202F}PM.png",
            "WhatsApp Bild 2025-05-06 um 15.04.05_ab12.jpg",
            "DJI_20250506150405_0001_D.JPG",
        ]
        for name in timed { #expect(FileNameTime(name, notAfter: now) == .local(local), "\(name)") }
        #expect(FileNameTime("PXL_20250506_150405123.jpg", notAfter: now) == .moment(local.moment(at: .utc)))
        for name in ["IMG-20250506-WA0003.jpg", "2025-05-06 gate 2.jpg"] {
            #expect(
                FileNameTime(name, notAfter: now) == LocalTime("2025-05-06T00:00:00").map(FileNameTime.day), "\(name)")
        }
        for name in [
            "DSC_2025.jpg", "120250506.jpg", "20251306.jpg", "20990506.jpg", "20250506-20250507.jpg",
            "20250506-0000-4000-8000-000000000001.jpg",
        ] {
            #expect(FileNameTime(name, notAfter: now) == nil, "\(name)")
        }
    }

    @Test func aDamagedFileNameGivesNoTimeOrAPossibleOne() throws {
        let (first, now) = try (
            #require(Timestamp("2000-01-01T00:00:00Z")), #require(Timestamp("2026-01-01T00:00:00Z"))
        )
        let names = ["PXL_20250506_150405123.jpg", "Screenshot 2025-05-06 at 3.04.05 PM.png"]
        var (random, readCount) = (SeededRandom(seed: 1), 0)
        for _ in 0..<1000 {
            let bytes = random.mutated(Array(random.pick(names).utf8), with: ["0", "99", "24", "-", "٣", "\u{301}"])
            guard let time = FileNameTime(String(decoding: bytes, as: UTF8.self), notAfter: now) else { continue }
            let moment =
                switch time {
                case .moment(let moment): moment
                case .local(let local), .day(let local): local.moment(at: .utc)
                }
            #expect((first...now + .days(2)).contains(moment))
            readCount += 1
        }
        #expect(readCount > 100)
    }

    @Test func aSidecarFillsOnlyWhatThePhotoLacks() async throws {
        try await Site.with { site in
            var (draft, facts) = (ReportDraft(), SidecarFacts())
            (facts.latitude, facts.longitude, facts.caption, facts.takenAt) = (
                47.4, 8.5, "Gate", Timestamp("2025-05-06T08:15:00Z")
            )
            draft.sidecars = [facts]
            let bare = try await site.owner.submit(draft, [photo(1)])
            #expect(
                (bare.position?.latitude, bare.positionSource, bare.properties.description) == (47.4, .sidecar, "Gate"))
            #expect(
                (bare.takenLocal?.description, bare.utcOffsetSource, bare.photos[0].capture?.timeSource) == (
                    "2025-05-06T10:15:00", .position, .sidecar
                ))

            let tagged = try photo(2) {
                ($0.latitude, $0.longitude, $0.takenLocal, $0.caption) = (-18.1, 178.4, "2025:01:02 03:04:05", "Own")
            }
            let own = try await site.owner.submit(draft, [tagged])
            #expect(
                (own.position?.latitude, own.properties.description, own.utcOffset?.description) == (
                    -18.1, "Own", "+12:00"
                ))
            draft.sidecars?[0].latitude = 91
            #expect(try await site.owner.post(draft, [photo(3)]).status == 422)
        }
    }

    @Test(arguments: ["nearby", "litter"]) func aCaptionIsNeverPublishedUnseen(preset: String) async throws {
        try await Site.with(preset: preset) { site in
            let report = try await site.owner.submit(
                ReportDraft(title: "Gate"), [photo { $0.caption = "Mrs Zanzibar's gate" }])
            #expect(report.photos[0].capture?.caption == "Mrs Zanzibar's gate")
            #expect(report.properties.description.isEmpty == (preset == "nearby"))
            #expect(try await !site.server.stranger.get(report.path).body.containsText("Zanzibar"))
        }
    }
}
