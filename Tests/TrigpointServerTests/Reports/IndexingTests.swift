import Database
import TestServer
import Testing
import TrigpointAPI

@testable import TrigpointCommon
@testable import TrigpointServices
@testable import TrigpointStore

struct IndexingTests {
    @Test func queriesThatNeedTheIndexAreRefusedUntilItIsComplete() async throws {
        try await Site.litter { site in
            try await site.owner.createProject("other", preset: "litter")
            try await site.owner.import("lat,lon,title,kind\n42,20,Sofa,furniture\n43,20,Bed,furniture")
            try await waitUntil { try await site.count("jobs WHERE kind = \(IndexReports.kind)") == 0 }
            // Leave a report unindexed with its job pending, as a large import does.
            let job = try await site.store.write { db, now in
                let keys: [ReportKey] = try db.values("SELECT key FROM reports ORDER BY key")
                try SubstringIndex.reports.remove(keys[0].number, in: db)
                try db.run("DELETE FROM report_values WHERE report_key = \(keys[0])")
                let job = IndexReports(first: keys[0], last: keys[1])
                try db.jobs.enqueue(job, at: now + .hours(1))
                return job
            }

            let addresses = [
                "\(project)/reports?q=sofa", "\(project)/clusters?field.kind=furniture", "\(project)/dashboard",
                "\(project)/export?format=csv&field.kind=furniture",
                "/open311/fields/v2/requests.json?service_code=furniture",
            ]
            for address in addresses {
                let reply = try await site.owner.get(address)
                #expect(reply.status == 503 && reply["Retry-After"] != nil, "\(address)")
            }
            #expect(try await site.owner.get(addresses[0]).outcome == "503 indexing")
            #expect(try await site.owner.browser.get("/projects/fields?q=sofa").text.contains("still being indexed"))
            #expect(try await site.owner.reports("status=open").count == 2)
            #expect(try await site.owner.get("\(api)/projects/other/reports?q=sofa").status == 200)

            try await site.store.perform(job)
            for address in addresses { #expect(try await site.owner.get(address).status == 200, "\(address)") }
            #expect(try await site.owner.reports("field.kind=furniture").count == 2)
        }
    }
}
