import Foundation
import TestServer
import Testing
import TrigpointAPI

@testable import TrigpointServices

struct JobTests {
    @Test func reportsAreFiledByTheirNumberAndAnUnknownOneMakesAJob() async throws {
        try await Site.with(preset: "site") { site in
            let crew = try await site.addMember(.contributor)
            let school = try await site.owner.addJob("J-2001") { $0.name = "School" }
            try await site.owner.addJob("J-900")
            let report = try await crew.submit(inJob: "j-2001") { $0.fields?["category"] = .text("progress") }
            #expect(report.job?.id == school.id && report.headline == "J-2001 School · Progress")
            let typo = try await crew.submit(inJob: "J-20001")

            let jobs = try await crew.jobs()
            #expect(jobs.map(\.number) == ["J-900", "J-2001", "J-20001"])
            #expect(jobs.map(\.isConfirmed) == [true, true, false] && jobs.map(\.waiting) == [0, 1, 1])
            #expect(jobs.map(\.latest?.id) == [nil, report.id, typo.id])
            #expect(try await crew.jobs("q=2001").map(\.id) == [school.id])
            for query in ["field.job_number=J-2001", "job=\(school.id)", "q=school", "q=2001+scho"] {
                #expect(try await crew.reports(query).map(\.id) == [report.id], "\(query)")
            }

            // A job that only a typing error made goes when that is mended.
            try await crew.call("PATCH", typo.path, #"{"fields":{"job_number":"J-2001"}}"#)
            #expect(try await crew.jobs().map(\.waiting) == [0, 2])
            #expect(
                try await site.owner.call("PUT", "\(project)/jobs/\(SiteJob.ID())", #"{"number":"j-900"}"#).outcome
                    == "409 name_taken number")
            #expect(try await site.owner.call("DELETE", school.path).status == 409)
        }
    }

    @Test func aFormerNumberStillLeadsToItsJob() async throws {
        try await Site.with(preset: "site") { site in
            let school = try await site.owner.addJob("2001")
            let (first, typo) = try await (site.owner.submit(inJob: "2001"), site.owner.submit(inJob: "2010"))
            let merger = #"{"into":"\#(school.id)"}"#
            #expect(
                try await site.owner.call("POST", "\(project)/jobs/\(#require(typo.job).id)/merger", merger).status
                    == 200)
            #expect(try await site.owner.call("PATCH", school.path, #"{"number":"S-1"}"#).status == 200)
            let late = try await [site.owner.submit(inJob: "2010"), site.owner.submit(inJob: "2001")]

            #expect(try await site.owner.jobs().map(\.number) == ["S-1"])
            let filed = try await site.owner.reports("field.job_number=S-1")
            #expect(Set(filed.map(\.id)) == Set([first.id, typo.id] + late.map(\.id)))
            #expect(filed.allSatisfy { $0.fields["job_number"] == .text("S-1") && $0.job?.id == school.id })

            try await site.owner.call("PATCH", school.path, #"{"forgets_former_numbers":true}"#)
            let reused = try await site.owner.addJob("2010")
            #expect(try await site.owner.submit(inJob: "2010").job?.id == reused.id)
            try await site.expectNoFaults()
        }
    }

    @Test func switchingJobsOnMakesOneOfEachValueInUse() async throws {
        try await Site.with { site in
            for number in ["7", "8", "7"] { try await site.owner.submit(inJob: number) }
            try await site.edit(ProjectEdit(features: ["jobs": true]))
            #expect(
                try await site.owner.jobs().map { "\($0.number) \($0.isConfirmed) \($0.waiting)" } == [
                    "7 true 2", "8 true 1",
                ])
            #expect(try await site.owner.get("\(project)/forms").text.contains("job_number"))
        }
    }

    @Test func strangersNeitherMakeJobsNorLearnOfThem() async throws {
        try await Site.with(preset: "litter") { site in
            try await site.edit(ProjectEdit(features: ["jobs": true, "hold_for_release": false]))
            let job = try await site.owner.addJob("1") { $0.name = "Quixote" }
            let stranger = site.server.stranger
            #expect(try await stranger.submit(inJob: "1").job == nil)
            try await stranger.submit(inJob: "2")
            #expect(try await site.owner.jobs().map(\.number) == ["1"])
            #expect(try await stranger.reports("q=quixote") + stranger.reports("job=\(job.id)") == [])
            #expect(try await !stranger.get("/projects/fields?job=\(job.id)").text.contains("Quixote"))
        }
    }

    @Test func aCrewCanBeLimitedToItsOwnJobs() async throws {
        try await Site.with(preset: "site") { site in
            let (ada, bob) = try await (
                site.addMember(.contributor, named: "ada"), site.addMember(.contributor, named: "bob")
            )
            let (roofers, joiners) = try await (
                site.owner.addCrew("Roofers", of: "ada"), site.owner.addCrew("Joiners", of: "bob")
            )
            let school = try await site.owner.addJob("1") { $0.crew = roofers.id }
            let clinic = try await site.owner.addJob("2") { ($0.name, $0.crew) = ("Quixote", joiners.id) }
            let (seen, unseen) = try await (site.owner.submit(inJob: "1"), bob.submit(inJob: "2"))
            #expect(try await ada.reports().count == 2)

            try await site.edit(ProjectEdit(features: ["own_jobs_only": true]))
            let own = try await ada.submit(inJob: "2")
            #expect(own.job == nil)
            #expect(try await ada.jobs().map(\.id) == [school.id])
            #expect(try await ada.reports().map(\.id) == [own.id, seen.id])
            #expect(try await ada.clusters("zoom=2").map(\.count) == [2])
            #expect(try await ada.reports("q=quixote") + ada.reports("job=\(clinic.id)") == [])
            for path in [unseen.path, unseen.photos[0].previewURL, clinic.path] {
                #expect(try await ada.get(path).status == 404)
            }
            for path in ["export?format=csv", "crews"] {
                #expect(try await !ada.get("\(project)/\(path)").text.contains("bob"))
            }

            try await site.owner.call("PATCH", clinic.path, #"{"crew":"\#(roofers.id)"}"#)
            #expect(try await ada.clusters("zoom=2").map(\.count) == [3])
            try await site.owner.call("DELETE", "\(project)/members/ada")
            #expect(try await site.count("crew_members") == 1)
        }
    }

    @Test func aShotIsTakenUntilItsReportIsRejected() async throws {
        try await Site.with(preset: "site") { site in
            try await site.owner.addJob("1") { $0.checklist = ["Roof", " ", "Meter", "roof"] }
            let crew = try await site.addMember(.contributor)
            let arrow = Mark(.arrow, at: PicturePoint(x: 0, y: 0), to: PicturePoint(x: 0.5, y: 0.5))
            let report = try await crew.submit(inJob: "1") { ($0.shot, $0.marks) = ("Meter", [[arrow]]) }
            #expect(report.headline == "Job 1 · Meter" && report.photos[0].annotations?.marks == [arrow])
            #expect(try await crew.jobs()[0].checklist.map(\.reportID) == [nil, report.id])
            try await site.owner.call("POST", "\(report.path)/reviews", #"{"action":"reject","text":"Blurred"}"#)
            #expect(try await crew.jobs()[0].checklist.map(\.reportID) == [nil, nil])
        }
    }

    @Test func aTableAddsJobsAndUpdatesThem() async throws {
        try await Site.with(preset: "site") { site in
            func send(_ table: String) async throws -> TestClient.Reply {
                try await site.owner.send("POST", "\(project)/job-import", body: Data(table.utf8))
            }
            try await site.owner.submit(inJob: "002")
            let table =
                "Job No;Job name;Customer;Crew;Status;Lat;Lon\r\n001;Schüle;Town;North;Active;52,1;4,5\r\n002;Clinic;;north;Completed;;\r\n"
            for expected in [[1, 1, 0], [0, 0, 2]] {
                let outcome: ImportOutcome = try await send(table).decoded()
                #expect([outcome.added, outcome.changed, outcome.known] == expected)
            }
            let jobs = try await site.owner.jobs()
            #expect(
                jobs.map { "\($0.label) \($0.client) \($0.crew?.name ?? "") \($0.isOpen) \($0.isConfirmed)" } == [
                    "001 Schüle Town North true true", "002 Clinic  North false true",
                ])
            #expect(jobs[0].position?.position == Coordinate(latitude: 52.1, longitude: 4.5))
            #expect(try await send("number,name\n3,A\n3,B").text.contains("Line 3: number is in the file twice"))
            #expect(try await site.owner.jobs().count == 2)

            #expect(try await send("number,name\n002,Ward").text.contains("changes from “Clinic” to “Ward”"))
            _ = try await site.owner.addGallery("field.job_number=001")
            #expect(try await send("number,client\n001,Carter").text.contains("A client has a link to this job"))
            try await site.owner.call("PATCH", jobs[1].path, #"{"number":"102"}"#)
            #expect(try await send("number\n002").text.contains("former number of the job “102”"))
            let far = try await site.owner.submit(inJob: "001")
            #expect(try await site.owner.browser.get("/projects/fields/review").text.contains("km from its job"))
            #expect(far.jobDistanceM.map { $0 / 1000 } == 40)
        }
    }

    @Test func oneClientsJobIsNotMergedIntoAnothers() async throws {
        try await Site.with(preset: "site") { site in
            let school = try await site.owner.addJob("1") { $0.client = "Town" }
            let house = try await site.owner.addJob("2") { $0.client = "Carter" }
            func merge() async throws -> String {
                try await site.owner.call("POST", "\(house.path)/merger", #"{"into":"\#(school.id)"}"#).outcome
            }
            #expect(try await merge() == "422 invalid_field into")
            try await site.owner.call("PATCH", house.path, #"{"client":"town"}"#)
            #expect(try await merge() == "200")
            #expect(
                try await site.owner.browser.get("/projects/fields/history").text.contains("merged the job 2 into 1"))
        }
    }

    @Test func aRefusedDownloadIsAPageInABrowserAndJSONElsewhere() async throws {
        try await Site.with(preset: "site") { site in
            var client = site.owner.browser
            let address = "\(project)/export?format=progress"
            client.headers["Accept"] = "text/html, image/gif, image/jpeg"
            let outcome = try await client.get(address).outcome
            #expect(outcome == "409 edit_conflict")
            client.headers["Accept"] = "text/html,application/xhtml+xml,*/*;q=0.8"
            #expect(
                try await client.get(address).text.contains(/<html.*No approved photo matches/.dotMatchesNewlines()))
        }
    }

    @Test func aTableFromASpreadsheetFindsItsJobs() async throws {
        try await Site.with(preset: "site") { site in
            func send(_ table: String) async throws -> String {
                try await site.owner.send("POST", "\(project)/job-import", body: Data(table.utf8)).text
            }
            for number in ["02003", "2004", "07", "007"] { _ = try await site.owner.addJob(number) }
            _ = try await send(
                "Job,Street,Postcode,City,Status\n2003,Dam 1,1012 JS,Amsterdam,On hold\n02004,,,,Cancelled")
            #expect(
                try await site.owner.jobs().suffix(2).map { "\($0.number) \($0.address) \($0.isOpen)" } == [
                    "02003 Dam 1, 1012 JS Amsterdam true", "2004  false",
                ])
            #expect(try await send("number\n7").contains("could be job 07 or 007"))
            #expect(try await send("number\n5\n05").contains("Line 3: number is in the file twice"))
            #expect(try await site.owner.jobs().count == 4)
        }
    }

    @Test func erasureLeavesNeitherANumberNorARealName() async throws {
        try await Site.with(preset: "site") { site in
            let ada = try await site.addMember(.contributor, named: "ada")
            try await ada.call("PATCH", "\(api)/account", #"{"real_name":"Ada Zanzibar"}"#)
            _ = try await site.owner.addCrew("Roofers", of: "ada")
            let report = try await ada.submit(inJob: "Quixote") { $0.shot = "Quixote" }
            #expect(try await site.owner.refetch(report).author?.realName == "Ada Zanzibar")
            try await site.edit(ProjectEdit(isPublic: true))
            #expect(try await !site.server.stranger.get(report.path).text.contains("Zanzibar"))

            let admin = try await site.server.addUser("admin", isAdmin: true)
            #expect(
                try await admin.send(API.eraseUser, UserErasure(includingRecords: true), Argument(.user, "ada")).status
                    == 200)
            #expect(try await site.traces(of: ["Zanzibar", "Quixote"]) == [])
        }
    }
}
