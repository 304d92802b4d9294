import Database
import Foundation
import TestServer
import Testing
import TrigpointAPI

@testable import TrigpointOperations
@testable import TrigpointServices
@testable import TrigpointStore

struct TriageTests {
    @Test func anActionIsTakenOnAllReportsOrOnNone() async throws {
        try await Site.litter { site in
            let (one, two) = try await (site.reportAsResident().report, site.reportAsResident().report)
            try await site.owner.call("PATCH", two.path, #"{"description":"Changed"}"#)
            #expect(try await site.owner.triage(.close, one, two, update: "Done").status == 409)
            #expect(try await site.owner.reports("open=true&awaits_release=true").count == 2)
            #expect(try await site.owner.triage(.close, one, site.owner.refetch(two), update: "Done").status == 204)
            #expect(try await site.owner.reports().map(\.status) == ["cleaned", "cleaned"])
            #expect(try await site.server.stranger.updates(on: one) == ["Done"])
        }
    }

    @Test func aRuleWithAKindComesBeforeOneWithAWard() async throws {
        try await Site.litter { site in
            let east = try await site.addWard("East", west: 5)
            var crews: [Crew.ID] = []
            var people: [TestClient] = []
            for name in ["streets", "hazards"] {
                people.append(try await site.addMember(.contributor, named: name))
                let crew = try await site.owner.call(
                    "PUT", "\(project)/crews/\(Crew.ID())", #"{"name":"\#(name)","members":["\#(name)"]}"#)
                crews.append(try crew.decoded(as: Crew.self).id)
            }
            func set(_ rules: RoutingRule...) async throws -> String {
                try await site.owner.send(
                    API.setTriageSetup, TriageSetup(rules: rules, templates: []), Argument(.project, "fields")
                ).outcome
            }
            #expect(try await set(RoutingRule(ward: "Eest", crew: crews[0])) == "422 invalid_field ward")
            #expect(
                try await set(
                    RoutingRule(field: "kind", kind: "hazardous", crew: crews[1]),
                    RoutingRule(ward: "East", crew: crews[0])) == "200")
            try await site.owner.call("PATCH", "\(project)/areas/\(east.id)", #"{"name":"Eastside"}"#)

            let sofa = try await site.reportAsResident(["fields.kind": "furniture"]).report
            let drum = try await site.reportAsResident(["fields.kind": "hazardous"]).report
            let far = try await site.reportAsResident(["longitude": "6"]).report
            #expect([sofa, drum, far].map(\.crew?.name) == ["streets", "hazards", nil])
            #expect(
                try await people[1].inbox().items.map(\.text) == ["For your crew: report 1002, hazardous, Eastside."])
            #expect(try await people[0].reports("crew=\(crews[0])").map(\.id) == [sofa.id])
            #expect(try await site.server.stranger.refetch(sofa).crew == nil)
            try await site.owner.call("PATCH", sofa.path, #"{"fields":{"kind":"hazardous"}}"#)
            #expect(try await site.owner.refetch(sofa).crew?.name == "hazards")
            try await site.owner.call("DELETE", "\(project)/crews/\(crews[1])")
            #expect(try await site.reportAsResident(["fields.kind": "hazardous"]).report.crew?.name == "streets")
        }
    }

    @Test func theOverdueFilterAgreesWithEachReportsDueTime() async throws {
        try await Site.litter { site in
            try await site.patch(#"{"targets":{"field":"kind","days":{"hazardous":1,"furniture":20},"other_days":5}}"#)
            for kind in ["hazardous", "furniture", "litter", ""] {
                try await site.reportAsResident(["fields.kind": kind])
            }
            try await site.owner.triage(.close, site.reportAsResident(["fields.kind": "hazardous"]).report)
            let all = try await site.owner.reports()
            for (days, count) in [(0, 0), (2, 1), (6, 3), (21, 4)] {
                let time = site.store.clock() + .days(days)
                let overdue = try await site.owner.reports("due_before=\(time)").map(\.id)
                #expect(
                    overdue.count == count && overdue == all.filter { $0.dueAt.map { $0 <= time } == true }.map(\.id))
                #expect(try await site.owner.clusters("due_before=\(time)").reduce(0) { $0 + $1.count } == count)
            }
        }
    }

    @Test func wardsFollowTheAreasAndStayHiddenWherePositionsAreRounded() async throws {
        try await Site.litter { site in
            let rows = (0..<600).map { "\($0),52.005,\(5.0001 + Double($0) * 0.00005)" }
            try await site.owner.import((["id,lat,lon"] + rows).joined(separator: "\n"))
            let east = try await site.addWard("East", west: 5.00002)
            try await site.finishLongWrites()
            try await site.owner.import("id,lat,lon\nlate,52.005,5.005")
            #expect(try await site.owner.allReports("ward=East").count == 200)
            #expect(
                try await site.owner.get("\(project)/export?format=csv&ward=East").text.matches(of: /,East,/).count
                    == 200)

            try await site.patch(#"{"community":{"rounding_m":2000}}"#)
            try await site.finishLongWrites()
            #expect(try await site.server.stranger.allReports("ward=East").isEmpty)
            #expect(try await site.server.stranger.allReports().allSatisfy { $0.ward == nil })
            try await site.owner.call("DELETE", "\(project)/areas/\(east.id)")
            try await site.finishLongWrites()
            #expect(try await site.owner.allReports().allSatisfy { $0.ward == nil })
        }
    }

    @Test func blackspotsInOneWardGetDistinctNames() async throws {
        try await Site.litter { site in
            try await site.addWard("East", west: 5)
            let rows = (0..<20).map { "\($0),\([52.001, 52.003, 52.007, 52.009][$0 % 4]),5.005" }
            try await site.owner.import((["id,lat,lon"] + rows).joined(separator: "\n"))
            let spots: FeatureCollection<Blackspot> = try await site.owner.get("\(project)/blackspots").decoded()
            #expect(
                spots.features.map(\.properties.nearestPlace) == [
                    "East, south 1", "East, south 2", "East, north 1", "East, north 2",
                ])
        }
    }
}
