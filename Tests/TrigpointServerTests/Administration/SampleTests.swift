import Database
import Foundation
import TestServer
import Testing
import TrigpointAPI

@testable import TrigpointOperations
@testable import TrigpointServices
@testable import TrigpointStore

struct SampleTests {
    private static let slugs = Preset.all.map { "sample-\($0.id)" }

    @Test func samplesAreSignedMarkedAndConsistentAndLeaveNothingBehind() async throws {
        try await Site.with { site in
            let admin = try await site.server.addUser("admin", isAdmin: true)
            let own = try await site.owner.submit(ReportDraft(title: "A sofa of my own"))
            try await site.finishJobs()
            let before = try await site.rowCounts()

            for _ in 1...2 { #expect(try await admin.browser.postForm("/samples", "").status == 303) }
            let projects = try await admin.items(Project.self, at: "\(api)/projects")
            #expect(projects.filter(\.isSample).map(\.slug) == Self.slugs.sorted())
            for slug in Self.slugs {
                let reports = try await admin.get("\(api)/projects/\(slug)/reports").decoded(
                    as: FeatureCollection<Report>.self)
                #expect(reports.features.count >= 6)
                #expect(reports.features.allSatisfy { $0.position != nil && $0.photos[0].signature?.status == .valid })
                #expect(try await admin.get(reports.features[0].photos[0].thumbnailURL).status == 200)
            }
            #expect(try await Administration(existing: site.store.location).check().faults == [])
            #expect(try await site.count("users WHERE name LIKE 'Sample %' AND password_hash IS NOT NULL") == 0)

            _ = try await admin.call("POST", "\(api)/projects/sample-site/invitations", #"{"role":"viewer"}"#)
            #expect(try await admin.browser.postForm("/samples/remove", "").status == 303)
            try await site.finishJobs()
            #expect(try await site.rowCounts() == before)
            #expect(try await site.count("users WHERE deleted_at IS NULL") == 2)
            #expect(try await site.server.files(in: "originals").count == 1)
            #expect(try await site.owner.reports("q=sofa").map(\.id) == [own.id])
            #expect(try await Administration(existing: site.store.location).check().faults == [])
        }
    }

    @Test func whatPeopleAddedGoesOnlyWhenThatIsConfirmed() async throws {
        try await Site.with { site in
            let admin = try await site.server.addUser("admin", isAdmin: true)
            try await SampleScript.nearby.script(SampleBuilder(for: .nearby, site.operations.samples))
            #expect(
                try await admin.postReport(ReportDraft(title: "Mine"), photos: [photo()], to: "sample-nearby").status
                    == 201)
            #expect(try await admin.browser.get("/").text.contains("Remove the samples and 1 added report"))

            let refusal = try await admin.browser.postForm("/samples/remove", "with_additions=false")
            #expect(refusal.status == 409 && refusal.text.contains("People have added 1 report"))
            #expect(try await site.count("reports") == 7)
            #expect(try await admin.browser.postForm("/samples/remove", "with_additions=true").status == 303)
            #expect(try await site.count("reports") == 0)
        }
    }

    @Test func aProjectOfTheSameNameIsLeftAlone() async throws {
        try await Site.with { site in
            let admin = try await site.server.addUser("admin", isAdmin: true)
            try await site.owner.createProject("sample-litter")
            #expect(try await admin.browser.postForm("/samples", "").status == 409)
            #expect(try await admin.browser.postForm("/samples/remove", "with_additions=true").status == 303)
            #expect(
                try await admin.items(Project.self, at: "\(api)/projects").map(\.slug) == ["fields", "sample-litter"])
        }
    }
}

extension Site {
    /// Returns the row count of every table that can hold project data.
    fileprivate func rowCounts() async throws -> [Int] {
        var counts: [Int] = []
        for table in Table.all where table.isOfProjects { counts.append(try await count(table.name)) }
        return counts
    }
}

extension Table {
    fileprivate var isOfProjects: Bool {
        if case .unaffected = project, case .unaffected = report { false } else { true }
    }
}
