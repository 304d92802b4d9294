import Database
import Foundation
import Recognition
import TestServer
import Testing
import TrigpointAPI

@testable import TrigpointServices
@testable import TrigpointStore

/// Ranking needs no model, so these tests store the vectors themselves. `Tests/Search` has those with the model.
struct PictureSearchTests {
    private func add(_ title: String, angle: Float, by author: TestClient, to site: Site) async throws -> Report {
        let report = try await author.submit(ReportDraft(title: title))
        try await site.describeAllPhotos(as: [cos(angle), sin(angle)])
        return report
    }

    private func titles(like report: Report, _ query: String = "", in slug: String = "fields", as client: TestClient)
        async throws -> [String]
    {
        try await client.get("\(api)/projects/\(slug)/picture-search?like=\(report.photos[0].id)&\(query)")
            .decoded(as: PictureMatches.self).matches.map(\.report.title)
    }

    @Test func onlyWhatTheCallerMaySeeIsRanked() async throws {
        try await Site.with { site in
            let farmer = try await site.addMember(.contributor)
            let start = try await add("start", angle: 0, by: farmer, to: site)
            _ = try await add("own", angle: 0.6, by: farmer, to: site)
            let closest = try await add("closest", angle: 0.1, by: site.owner, to: site)
            _ = try await add("unlike", angle: 1.4, by: site.owner, to: site)
            #expect(try await titles(like: start, as: site.owner) == ["closest", "own"])
            #expect(try await titles(like: start, "limit=1", as: farmer) == ["own"])
            #expect(try await titles(like: start, "limit=1&author=contributor", as: site.owner) == ["own"])
            #expect(try await titles(like: start, "q=own", as: site.owner) == ["own"])
            #expect(try await farmer.get("\(project)/picture-search?like=\(closest.photos[0].id)").status == 404)

            let newest = try await add("newest", angle: 0.3, by: site.owner, to: site)
            #expect(try await titles(like: start, as: site.owner) == ["closest", "newest", "own"])
            try await site.owner.moveToBin(newest)
            _ = try await site.owner.emptyBin()
            _ = try await add("later", angle: 0.8, by: site.owner, to: site)
            #expect(try await titles(like: start, as: site.owner) == ["closest", "own", "later"])
            #expect(try await site.count("picture_vectors") == 5)

            let archive = try await site.owner.get("\(project)/export?format=archive").body
            try await TestServer.with { other in
                let admin = try await other.addUser("admin", isAdmin: true)
                try await admin.createProject("first", preset: "litter")
                _ = try await admin.postReport(nil, photos: [photo(9)], to: "first")
                #expect(try await admin.send("POST", "\(api)/archives", body: archive).status < 300)
                #expect(try await titles(like: start, as: admin) == ["closest", "own", "later"])
            }
        }
    }

    @Test(arguments: [0, 3, 100]) func aCacheOfAnySizeVisitsEachVectorOnce(chunks: Int) async throws {
        try await Site.with(over: .inProcess) { site in
            let cache = VectorCache(byteLimit: chunks * 2 * (PictureVector.length + 20), chunkSize: 2)
            let caller = try await site.caller(site.owner)
            for count in 1...9 {
                _ = try await add("", angle: 0, by: site.owner, to: site)
                let keys = try await site.store.read { db in
                    var keys: [Int64] = []
                    try cache.forEachBatch(in: db.projects.find("fields", for: caller), db) {
                        keys += $0.flatMap(\.rows).map(\.key)
                    }
                    return keys
                }
                #expect(keys.count == count && Set(keys).count == count)
            }
        }
    }

    @Test func aBadSearchIsRefusedWithItsCause() async throws {
        try await Site.with(over: .inProcess) { site in
            let id = try await site.owner.submit().photos[0].id
            let outcomes = [
                "": "422 invalid_field picture", "picture=cat&like=\(id)": "422 invalid_field picture",
                "picture=cat&limit=201": "422 invalid_field limit", "picture=cat": "409 feature_off",
                "like=\(id)": "409 feature_off",
                "picture=\(String(repeating: "a", count: 201))": "422 invalid_field picture",
            ]
            for (query, outcome) in outcomes {
                #expect(try await site.owner.get("\(project)/picture-search?\(query)").outcome == outcome, "\(query)")
            }
        }
    }
}
