import TestServer
import Testing
import TrigpointAPI

@testable import TrigpointCommon
@testable import TrigpointPages
@testable import TrigpointServices
@testable import TrigpointStore

struct CleanUpTests {
    @Test func aStopMovesWithItsReportAndIsWithdrawnOnceItIsCleaned() async throws {
        try await Site.litter { site in
            let (first, second) = try await (site.owner.publish(), site.owner.publish())
            let round: Round = try await site.owner.assignRound("owner", to: [first, second]).decoded()
            func stops() async throws -> [FieldTask] {
                try await site.owner.get("\(project)/rounds/\(round.id)").decoded(as: Round.self).stops
            }
            try await site.owner.call("PATCH", first.path, #"{"latitude":42.9,"longitude":21.15}"#)
            #expect(try await stops().first { $0.stop?.reportID == first.id }?.point?.coordinates == [21.15, 42.9])

            _ = try await site.owner.browser.postFile(
                photo(), as: "photo",
                to: Pages.afterPhoto.filled(with: Argument(.project, "fields"), Argument(.report, first.id)))
            #expect(try await site.owner.reports("status=cleaned").map(\.id) == [first.id])

            let merged =
                #"{"statuses":[{"name":"open"},{"name":"cleaned","meaning":"cleaned","replaces":["scheduled"]}]}"#
            try await site.owner.call("PUT", "\(project)/statuses", merged)
            #expect(try await site.owner.reports().map { $0.cleanedAt != nil } == [true, true])
            #expect(try await stops().map(\.state) == [.withdrawn, .withdrawn])
        }
    }

    @Test func aDuplicateTakesThePlaceOfAWithdrawnReport() async throws {
        try await Site.litter { site in
            let resident = try await site.joinAnonymously()
            let (kept, replacement, other) = try await (resident.publish(), site.owner.publish(), site.owner.publish())
            try await site.owner.call(
                "POST", "\(kept.path)/duplicates", #"{"reports":["\#(replacement.id)","\#(other.id)"]}"#)
            try await resident.call("DELETE", kept.path)
            #expect(try await site.server.stranger.reports("open=true").map(\.id) == [replacement.id])
            #expect(try await site.owner.reports("status=duplicate").map(\.duplicateOf) == [replacement.id])
        }
    }

    @Test func aCrewClosesItsStopsWithAfterPhotosThatThePublicSeesBesideTheFirst() async throws {
        try await Site.litter { site in
            let (resident, crew, stranger) = try await (
                site.joinAnonymously(), site.addMember(.contributor, named: "crew"), site.server.stranger
            )
            var reports: [Report] = []
            for east in [3, 0, 2, 1] {
                reports.append(try await resident.publish("<\(east)>", at: 42, 20 + Double(east) / 100))
            }
            let id = Round.ID()
            let round: Round = try await site.owner.assignRound("crew", to: reports, id: id).decoded()
            let order = round.stops.map(\.instructions)
            #expect(
                [order, order.reversed()].contains(["<0>", "<1>", "<2>", "<3>"])
                    && (2470...2490).contains(round.lengthM))
            #expect(try await site.owner.assignRound("crew", to: reports, id: id).status == 200)
            #expect(try await site.owner.assignRound("crew", to: reports).text.contains("is in a round already"))
            #expect(try await crew.inbox().items.count == 1)
            #expect(
                try await crew.get("\(project)/rounds/\(id)/gpx").text.matches(of: /<rtept .*&lt;(\d)&gt;/).map {
                    "<\($0.1)>"
                } == order)
            #expect(try await stranger.reports("status=scheduled").count == 4)

            let (stop, subject) = (
                round.stops[0], try #require(reports.first { $0.id == round.stops[0].stop?.reportID })
            )
            let after = try await crew.publish(at: 42, 20) { $0.after = subject.id }
            #expect(try await stranger.get(after.photos[0].previewURL).status == 404)
            try await crew.step("provide", on: stop, with: [after])
            let cleaned = try await stranger.refetch(subject)
            #expect(
                cleaned.status == "cleaned" && cleaned.cleanedAt != nil
                    && cleaned.afterPhotos?.map(\.id) == [after.photos[0].id])
            #expect(try await stranger.get(after.photos[0].previewURL).status == 200)
            #expect(try await resident.inbox().items.first?.text == "crew marked “\(subject.title)” as cleaned.")
            for client in [stranger, crew, site.owner] {
                #expect(try await [client.reports().count, client.clusters().reduce(0) { $0 + $1.count }] == [4, 4])
            }

            try await site.owner.step("return", on: stop)
            let again = try await stranger.refetch(subject)
            #expect(again.status == "scheduled" && again.cleanedAt == nil && again.afterPhotos == nil)
            #expect(try await stranger.get(after.photos[0].previewURL).status == 404)

            // An ordinary report becomes the "after" photo, and leaves the map.
            let plain = try await crew.publish(at: 42, 20)
            try await crew.step("provide", on: stop, with: [plain])
            #expect(try await stranger.refetch(subject).afterPhotos?.map(\.id) == [plain.photos[0].id])
            #expect(try await stranger.clusters().map(\.count) == [4])
            try await resident.call("DELETE", subject.path)
            #expect(try await stranger.get(plain.photos[0].previewURL).status == 404)
        }
    }

    @Test func aStopAndItsReportFollowEachOther() async throws {
        try await Site.litter { site in
            try await site.addMember(.contributor, named: "crew")
            let resident = try await site.joinAnonymously()
            let reports = try await [
                resident.publish(at: 42, 20), resident.publish(at: 42, 21), resident.publish(at: 42, 22),
            ]
            let round: Round = try await site.owner.assignRound("crew", to: reports).decoded()
            try await resident.call("DELETE", reports[0].path)
            try await site.owner.publish { $0.after = reports[1].id }
            try await site.owner.step(
                "withdraw", on: #require(round.stops.first { $0.stop?.reportID == reports[2].id }))

            #expect(
                try await site.owner.get("\(project)/rounds/\(round.id)").decoded(as: Round.self).stops.allSatisfy {
                    $0.state == .withdrawn
                })
            #expect(
                try await resident.reports().map { "\($0.status) \($0.afterPhotos?.count ?? 0)" } == [
                    "open 0", "cleaned 1",
                ])
            #expect(
                try await resident.post(
                    {
                        var draft = ReportDraft()
                        draft.after = reports[2].id
                        return draft
                    }(), [photo()]
                ).status == 403)
        }
    }

    @Test func mergingKeepsTheDuplicatesAndTellsTheirAuthors() async throws {
        try await Site.litter { site in
            let (first, second, third) = try await (
                site.joinAnonymously(), site.joinAnonymously(), site.joinAnonymously()
            )
            let (kept, duplicate, secondDuplicate) = try await (
                first.publish("Sofa"), second.publish(), third.publish()
            )
            func merge(_ other: Report, into report: Report) async throws -> TestClient.Reply {
                try await site.owner.call("POST", "\(report.path)/duplicates", #"{"reports":["\#(other.id)"]}"#)
            }
            _ = try await merge(secondDuplicate, into: duplicate)
            for _ in 1...2 { #expect(try await merge(duplicate, into: kept).decoded(as: Report.self).sightings == 2) }
            #expect(try await [merge(kept, into: duplicate).status, merge(kept, into: kept).status] == [409, 422])
            let merged = try await third.refetch(secondDuplicate)
            #expect(merged.status == "duplicate" && merged.duplicateOf == kept.id && merged.photos.count == 1)

            try await site.owner.release(site.owner.refetch(kept))
            try await site.owner.set(status: "cleaned", of: kept)
            #expect(try await third.inbox().items.first?.text == "owner marked “Sofa” as cleaned.")
            #expect(try await site.owner.set(status: "open", of: duplicate).duplicateOf == nil)
        }
    }

    @Test func reportsAndTheMapFollowEditedStatuses() async throws {
        try await Site.litter { site in
            func set(_ edits: StatusEdit...) async throws -> TestClient.Reply {
                try await site.owner.send(API.setStatuses, StatusList(statuses: edits), Argument(.project, "fields"))
            }
            let (open, cleaned) = try await (
                site.owner.publish(), site.owner.set(status: "cleaned", of: site.owner.publish())
            )
            #expect(try await set(StatusEdit(name: "open")).text.contains("what replaces “cleaned”"))
            #expect(
                try await set(StatusEdit(name: "cleaned", meaning: .cleaned), StatusEdit(name: "open")).status == 422)
            #expect(
                try await set(StatusEdit(name: "open"), StatusEdit(name: " OPEN"), StatusEdit(name: "cleaned")).status
                    == 422)

            _ = try await set(
                StatusEdit(name: "cleaned", replaces: ["open"]),
                StatusEdit(name: "open", meaning: .cleaned, replaces: ["cleaned"]))
            #expect(try await site.owner.clusters("open=true").map(\.reportID) == [open.id])
            #expect(try await site.owner.clusters("status=open").map(\.reportID) == [cleaned.id])
            #expect(try await site.owner.refetch(cleaned).cleanedAt == cleaned.cleanedAt)
            try await site.owner.call("DELETE", cleaned.path)
            #expect(try await site.owner.clusters().map(\.count) == [1])
        }
    }

    @Test func reviewsFollowTheirRenamedStatuses() async throws {
        try await Site.with(preset: "site") { site in
            let browser = site.owner.browser
            let rows = "name.0=new&former.0=submitted&name.1=good&former.1=approved&former.2=rejected&name.2="
            let refused = try await browser.postForm("/projects/fields/statuses", rows)
            #expect(refused.status == 422)
            #expect(try await browser.postForm("/projects/fields/statuses", rows + "bad").status == 303)
            #expect(
                try await site.owner.get(project).decoded(as: Project.self).settings.review
                    == ReviewStatuses(approved: "good", rejected: "bad"))
        }
    }

    @Test func theDashboardCountsReportsInAreasBeyondTheFirstThousand() async throws {
        try await Site.litter { site in
            try await site.edit(ProjectEdit(features: ["areas": true]))
            let features = (0...1000).map { number in
                let (south, north) = (40 + Double(number) / 100, 40 + Double(number + 1) / 100)
                return """
                    {"type": "Feature", "properties": {"name": "Strip \(number)"}, "geometry": {"type": "Polygon",
                     "coordinates": [[[20, \(south)], [21, \(south)], [21, \(north)], [20, \(north)], [20, \(south)]]]}}
                    """
            }
            let file = #"{"type": "FeatureCollection", "features": [\#(features.joined(separator: ","))]}"#
            let outcome: ImportOutcome = try await site.owner.postImport(file, as: "area").decoded()
            #expect(outcome.added == 1001)
            for latitude in [40.005, 50.005] { _ = try await site.owner.publish(at: latitude, 20.5) }
            let dashboard: Dashboard = try await site.owner.get("\(project)/dashboard").decoded()
            #expect(dashboard.areas.map(\.name) == ["Strip 0", "Strip 1000"])
        }
    }

    @Test func blackspotsAndTheDashboardCountReportsAndCleanUps() async throws {
        try await Site.litter { site in
            let now = site.store.clock()
            func row(
                _ latitude: Double, _ status: String, ago days: Int, cleanedAgo: Int? = nil,
                _ kind: String = "furniture"
            ) -> String {
                "\(latitude),20,\(status),\(now + .days(-days)),\(cleanedAgo.map { "\(now + .days(-$0))" } ?? ""),\(kind)"
            }
            let worst = [
                row(42, "cleaned", ago: 100, cleanedAgo: 90), row(42.0001, "cleaned", ago: 92, cleanedAgo: 90),
                row(42.0002, "cleaned", ago: 50, cleanedAgo: 1),
                row(42.0003, "open", ago: 9), row(42.0004, "scheduled", ago: 5, "litter"), row(42, "duplicate", ago: 3),
            ]
            let other = (0..<6).map { row(43, $0 == 0 ? "open" : "cleaned", ago: 200 + $0, "") }
            try await site.owner.import(
                (["lat,lon,status,time,cleaned_at,kind", row(44, "open", ago: 2)] + worst + other).joined(
                    separator: "\n"))
            _ = try await site.store.write { db, _ in
                try db.run(
                    "INSERT INTO places VALUES (1, 1, \(Place.ID()), 'Old mill', 'old mill', '', '', 42.001, 20.0, 1)")
            }

            let spots = try await site.owner.get("\(project)/blackspots").decoded(as: FeatureCollection<Blackspot>.self)
                .features.map(\.properties)
            #expect(
                spots.map {
                    [
                        $0.rank, $0.count, $0.openCount, $0.openReports.count, $0.recentCount, $0.earlierCount,
                        $0.cleanUps, $0.returns,
                    ]
                } == [[1, 5, 2, 2, 2, 1, 2, 1], [2, 6, 1, 1, 0, 0, 0, 0]])
            #expect(spots.first?.nearestPlace == "Old mill")
            #expect(
                try await site.owner.get("\(project)/blackspots?radius_m=0").outcome == "422 invalid_field radius_m")

            let dashboard: Dashboard = try await site.owner.get("\(project)/dashboard").decoded()
            #expect(
                [dashboard.count, dashboard.openCount, dashboard.cleanedCount] == [12, 4, 8]
                    && dashboard.medianHoursToClean == 240)
            #expect(
                dashboard.kinds.map { "\($0.name ?? "-") \($0.count) \($0.openCount)" } == [
                    "furniture 5 2", "litter 1 1", "- 6 1",
                ])
            #expect(
                dashboard.periodUnit == "week"
                    && dashboard.periods.reduce([0, 0]) { [$0[0] + $1.reported, $0[1] + $1.cleaned] } == [12, 3])
        }
    }
}
