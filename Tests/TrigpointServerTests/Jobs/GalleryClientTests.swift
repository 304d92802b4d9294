import TestServer
import Testing
import TrigpointAPI

struct GalleryClientTests {
    private func withTwoClients(_ body: (Site, SiteJob, Report) async throws -> Void) async throws {
        try await Site.with(preset: "site") { site in
            let job = try await site.owner.addJob("1") { $0.client = "Acme" }
            _ = try await site.owner.addJob("2") { $0.client = "Birch" }
            let report = try await site.owner.submit(inJob: "1")
            try await site.owner.approve(report)
            try await body(site, job, report)
        }
    }

    @Test func aGalleryOfASearchKeepsToTheClientsThatItBeganWith() async throws {
        try await withTwoClients { site, _, _ in
            let gallery = try await site.owner.addGallery("q=acm")
            _ = try await site.owner.addJob("3") { $0.client = "ACME" }
            let own = try await site.owner.submit(inJob: "3")
            let other = try await site.owner.submit(inJob: "2") { $0.description = "Scaffold from the Acme site" }
            try await site.owner.approve(own, other)
            let page = try await site.server.stranger.get(gallery.path).text
            #expect(gallery.clients == ["Acme"] && page.contains("\(own.id)") && !page.contains("\(other.id)"))
            #expect(
                try await site.server.stranger.get("\(gallery.path)/photos/\(other.photos[0].id)/preview").status == 404
            )
        }
    }

    @Test func aClientsNameSelectsOnlyTheirJobsThoughAnotherReportAlreadyHasIt() async throws {
        try await withTwoClients { site, job, own in
            let other = try await site.owner.submit(inJob: "2") { $0.description = "Scaffold from the Acme site" }
            try await site.owner.approve(other)
            let gallery = try await site.owner.addGallery("q=acme")
            let page = try await site.server.stranger.get(gallery.path).text
            #expect(page.contains("\(own.id)") && !page.contains("\(other.id)"))
            #expect(try await site.owner.allReports("client=ACME").map(\.id) == [own.id])

            func console(_ path: String) async throws -> String {
                try await site.owner.browser.get("/projects/fields/\(path)").text
            }
            #expect(try await console("progress-report?q=acme").contains(#"name="client" value="Acme""#))
            #expect(try await console("new-gallery?q=acm").contains("several clients: Acme, Birch"))
            #expect(try await console("jobs/\(job.id)").contains("\(gallery.id)"))
            try await site.owner.call("PATCH", "\(project)/jobs/\(job.id)", #"{"client":"Acme Ltd"}"#)
            #expect(try await console("galleries/\(gallery.id)").contains("No job has the client Acme"))
        }
    }

    @Test func aLinkIsPausedWhenItsJobGetsAnotherClient() async throws {
        try await withTwoClients { site, job, _ in
            let gallery = try await site.owner.addGallery("field.job_number=1")
            for (client, status) in [("ACME", 200), ("Birch", 410)] {
                try await site.owner.call("PATCH", "\(project)/jobs/\(job.id)", #"{"client":"\#(client)"}"#)
                #expect(try await site.server.stranger.get(gallery.path).status == status)
            }
        }
    }

    @Test func theConsoleNamesTheOtherClientBeforeItMovesAReport() async throws {
        try await withTwoClients { site, _, report in
            let edited = try await site.owner.browser.postForm(
                "/projects/fields/reports/\(report.id)/edit", "version=2&fields.job_number=2")
            #expect(edited.text.contains("a job for another client, Birch"))
            let page = "/projects/fields/move?reports=\(report.id)"
            #expect(try await site.owner.browser.postForm(page, "to_job=2").text.contains("a job for Birch"))
            #expect(try await site.owner.refetch(report).job?.client == "Acme")
            _ = try await site.owner.browser.postForm(page, "to_job=2&confirmed_job=2")
            #expect(try await site.owner.refetch(report).job?.client == "Birch")
        }
    }
}
