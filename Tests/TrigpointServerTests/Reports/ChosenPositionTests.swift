import Foundation
import TestServer
import Testing
import TrigpointAPI

/// A photo's own position reaches a report only if its sender wants that.
struct ChosenPositionTests {
    private func photoOfHome() throws -> Data { try photo { ($0.latitude, $0.longitude) = (47.25, 11.125) } }

    @Test func withoutPositionNoPhotosPositionReachesTheReportOrAStranger() async throws {
        try await Site.nearby { site in
            try await site.publish(FormField("where", .position))
            let (ada, picture) = (try await site.join("ada"), try photoOfHome())
            var draft = ReportDraft(id: Report.ID(), title: "Cat", withoutPosition: true)
            let report = try await ada.submit(draft, [picture])
            #expect(report.position == nil && report.positionSource == nil && report.fields.isEmpty)
            #expect(report.photos[0].capture?.latitude == 47.25)

            let seen: Report = try await site.server.stranger.get(report.path).decoded()
            #expect(seen.position == nil && seen.town == nil && seen.photos[0].capture == nil)
            let around: FeatureCollection<Report> = try await site.server.stranger
                .get("\(project)/reports?bbox=11,47,12,48").decoded()
            #expect(around.features.isEmpty)

            #expect(try await ada.post(draft, [picture]).status == 200)
            draft.withoutPosition = false
            #expect(try await ada.post(draft, [picture]).status == 409)
            let both = ReportDraft(title: "Cat", latitude: 1, longitude: 2, withoutPosition: true)
            #expect(try await ada.post(both, [picture]).outcome == "422 invalid_field without_position")
        }
    }

    @Test func withoutPositionFalseIsTheSameSubmissionAsOmittingIt() async throws {
        try await Site.with { site in
            let (id, picture) = (Report.ID(), try photoOfHome())
            #expect(try await site.owner.submit(ReportDraft(id: id), [picture]).position?.latitude == 47.25)
            #expect(try await site.owner.post(ReportDraft(id: id, withoutPosition: false), [picture]).status == 200)
        }
    }

    @Test func aPositionCountsAsFromExifOnlyIfAPhotoConfirmsIt() async throws {
        try await Site.with { site in
            let pictures = try [photo { ($0.latitude, $0.longitude) = (10, 20) }, photoOfHome()]
            let read = ReportDraft(latitude: 47.250_000_1, longitude: 11.125, positionSource: .exif)
            let confirmed = try await site.owner.submit(read, pictures)
            #expect(confirmed.position?.latitude == 47.25 && confirmed.positionSource == .exif)
            let claimed = try await site.owner.submit(
                ReportDraft(latitude: 48, longitude: 11, positionSource: .exif), pictures)
            #expect(claimed.position?.latitude == 48 && claimed.positionSource == .manual)
        }
    }

    @Test(arguments: ["site": true, "inspection": false, "litter": false, "nearby": true, "campaign": true])
    func leavingThePositionOutIsOfferedUnlessTheProjectNeedsIt(preset: String, isOffered: Bool) async throws {
        try await Site.with(preset: preset) { site in
            let fetched: Project = try await site.owner.get(project).decoded()
            #expect(fetched.can?.contains(.omitPosition) == isOffered)
        }
    }
}
