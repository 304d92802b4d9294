import Cryptography
import Database
import Foundation
import TestPictures
import TestServer
import Testing
import TrigpointAPI

@testable import TrigpointCommon
@testable import TrigpointServices

struct MonitoringTests {
    @Test func metricsCountRequestsJobsAndStorage() async throws {
        try await Site.with { site in
            let admin = try await site.server.addUser("admin", isAdmin: true)
            let report = try await site.owner.submit(nil, [photo().padded(to: 10_000)])
            for _ in 0..<3 { _ = try await site.owner.get(report.path) }
            try await site.finishJobs()
            _ = try await site.addFailedJob()

            let lines = try await admin.get("/metrics").text.split(separator: "\n").map(String.init)
            let kind = #"method="GET",route="/api/v1/projects/{slug}/reports/{id}""#
            let expected = [
                #"trigpoint_requests_total{\#(kind),status="200"} 3"#,
                #"trigpoint_request_duration_seconds_bucket{\#(kind),le="+Inf"} 3"#,
                #"trigpoint_jobs{state="given_up"} 1"#, "trigpoint_jobs_oldest_age_seconds 0",
                #"trigpoint_storage_bytes{kind="originals"} 10000"#,
            ]
            #expect(expected.filter { !lines.contains($0) } == [])
        }
    }

    @Test func anAdminSeesAFailedJobAndRetriesIt() async throws {
        try await Site.with { site in
            let (admin, job) = try await (site.server.addUser("admin", isAdmin: true), site.addFailedJob())
            let failed = try await admin.items(FailedJob.self, at: "\(api)/failed-jobs")
            #expect(failed.map(\.id) == [job] && failed.map(\.nextAttemptAt) == [nil])
            #expect(try await admin.browser.get("/jobs").text.contains("the &lt;disk&gt; caught fire"))

            #expect(try await admin.browser.postForm("/jobs/\(job)/retry", "").status == 303)
            try await site.finishJobs()
            #expect(try await admin.call("POST", "\(api)/failed-jobs/\(job)/retry").status == 404)
        }
    }

    @Test func eachLineOfAJSONLogNamesItsRequest() async throws {
        try await Site.with {
            $0.logFormat = .json
        } body: { site in
            let reply = try await site.owner.send(
                "GET", "\(api)/projects/a%22b%5C%0A", headers: ["X-Request-Id": "forged"])
            let id = try #require(reply["X-Request-Id"])
            let lines = try site.server.log.map {
                try #require(JSONSerialization.jsonObject(with: Data($0.utf8)) as? [String: Any])
            }
            let own = lines.filter { $0["request_id"] as? String == id }
            #expect(id != "forged" && own.map { $0["status"] as? Int } == [404])
        }
    }

    @Test func anOverloadedServerSaysWhenToComeBackAndStillAnswersItsMonitors() async throws {
        try await Site.with {
            $0.maxRequests = 1
        } body: { site in
            let admin = try await site.server.addUser("admin", isAdmin: true)
            let (upload, slow) = (try await site.owner.beginUpload(length: 2), try site.server.connect())
            let headers = [
                "Authorization": "Bearer \(site.owner.token ?? "")", "Tus-Resumable": "1.0.0", "Upload-Offset": "0",
                "Content-Type": Tus.mediaType, "Content-Length": "2",
            ]
            try await slow.sendHead("PATCH", upload, headers)
            try await waitUntil { site.services.requestMetrics.inFlightCount == 1 }

            let refusal = try await site.owner.get(project)
            #expect(refusal.outcome == "503 overloaded" && (2...5).contains(Int(refusal["Retry-After"] ?? "") ?? 0))
            #expect(try await admin.get("/healthz").status == 200)
            #expect(try await admin.get("/metrics").text.contains("trigpoint_requests_in_flight 1\n"))

            try await slow.send([1, 2])
            #expect(try await slow.reply()?.status == 204)
            #expect(try await site.owner.get(project).status == 200)
        }
    }

    @Test func everyDownloadReleasesItsRequestSlot() async throws {
        try await Site.with { site in
            _ = try await site.owner.submit()
            for format in ["csv", "geojson", "zip", "pdf", "evidence", "archive"] {
                #expect(try await site.owner.get("\(project)/export?format=\(format)").status == 200)
            }
            try await waitUntil { site.services.requestMetrics.inFlightCount == 0 }
        }
    }
}
