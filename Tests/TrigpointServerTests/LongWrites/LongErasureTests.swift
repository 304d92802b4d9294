import Database
import TestServer
import Testing
import TrigpointAPI

struct LongErasureTests {
    @Test func nothingOfADeletedAccountShowsWhileItIsErased() async throws {
        try await Site.stepwise("nearby") { site in
            let (leaver, stranger) = (try await site.addMember(.contributor, named: "zanzibar"), site.server.stranger)
            let kept = try await site.owner.publish("Kept")
            var posts: [Report] = []
            for number in 0..<12 { posts.append(try await leaver.publish("Quixote", at: 50 + Double(number) / 100, 4)) }
            try await leaver.comment("Quixote", on: kept)
            try await leaver.vote(1, on: kept)

            let request = #"{"password":"\#(TestServer.password)"}"#
            #expect(try await leaver.call("POST", "\(api)/account/deletion", request).status == 204)
            for done in [0, 8] {
                if done > 0 { try await site.advanceLongWrite(toDo: done) }
                #expect(try await leaver.get("\(api)/notifications").status == 401)
                for reader in [stranger, site.owner] {
                    #expect(try await reader.reports().map(\.id) == [kept.id])
                    #expect(try await reader.feed("latitude=50&longitude=4").features.map(\.id) == [kept.id])
                    #expect(try await reader.clusters("zoom=2").map(\.count) == [1])
                    #expect(try await reader.comments(on: kept) == [])
                    #expect(try await reader.get(posts[11].path).status == 404)
                    #expect(try await reader.get(posts[11].photos[0].previewURL).status == 404)
                    for question in ["export?format=geojson", "changes?bbox=3,49,6,53", "reports?q=quixote"] {
                        let reply = try await reader.get("\(project)/\(question)")
                        #expect(reply.status == 200 && !reply.text.contains("Quixote"), "\(question)")
                    }
                }
                #expect(try await !site.owner.get("\(api)/notifications").text.contains("Quixote"))
                #expect(try await !site.owner.get("\(project)/history").text.contains("zanzibar"))
                try await site.expectNoFaults()
            }

            try await site.finishLongWrites()
            #expect(try await site.traces(of: ["zanzibar", "Quixote"]) == [])
            #expect(try await site.owner.refetch(kept).reactions?.upVotes == 0)
        }
    }

    @Test func aNameThatAnotherProjectKeepsIsHiddenFromTheStart() async throws {
        try await Site.stepwise("litter") { site in
            let leaver = try await site.addMember(.reviewer, named: "zanzibar")
            try await leaver.createProject("records")
            try await leaver.call("PUT", "\(api)/projects/records/members/owner", #"{"role":"owner"}"#)
            #expect(try await leaver.postReport(nil, photos: [photo()], to: "records").status == 201)
            let task = try await site.owner.assign(to: "zanzibar")

            let request = #"{"password":"\#(TestServer.password)"}"#
            #expect(try await leaver.call("POST", "\(api)/account/deletion", request).status == 204)
            #expect(
                try await site.count("tasks JOIN users ON users.id = assignee_id WHERE users.name = 'zanzibar'") == 1)
            let shown: FieldTask = try await site.owner.get("\(project)/tasks/\(task.id)").decoded()
            #expect(shown.assignee.name == "Erased person")
        }
    }

    @Test func aPersonsUploadWaitsUntilTheirContributionsAreErased() async throws {
        try await Site.stepwise("nearby") { site in
            let ada = try await site.addMember(.contributor, named: "ada")
            for _ in 0..<3 { try await ada.publish() }
            let erased: ErasedContributions = try await site.owner.call("POST", "\(project)/people/ada/erasure")
                .decoded()
            #expect(erased.reports == 3)
            #expect(try await ada.post(ReportDraft(title: "Late"), [photo()]).outcome == "503 indexing")
            let other = try await site.owner.publish()

            try await site.finishLongWrites()
            let late = try await ada.publish("Late")
            #expect(try await site.owner.reports().map(\.id) == [late.id, other.id])
        }
    }

    @Test func emptyingTheBinSparesWhatIsDeletedMeanwhile() async throws {
        try await Site.stepwise("litter") { site in
            try await site.importReports(statuses: ["open"])
            let reports = try await site.owner.allReports()
            for report in reports.prefix(40) { try await site.owner.moveToBin(report) }
            #expect(try await site.owner.emptyBin() == [40, 0])
            #expect(try await site.count("reports WHERE erased_at IS NOT NULL") == 16)
            #expect(try await site.owner.get(reports[0].path).status == 404)
            #expect(try await site.owner.emptyBin() == [0, 0])

            site.server.advanceClock(by: .seconds(1))
            try await site.owner.moveToBin(reports[40])
            try await site.finishLongWrites()
            let bin: FeatureCollection<Report> = try await site.owner.get("\(project)/bin").decoded()
            #expect(bin.features.map(\.id) == [reports[40].id])
            #expect(try await site.count("reports WHERE erased_at IS NOT NULL") == 40)
        }
    }
}
