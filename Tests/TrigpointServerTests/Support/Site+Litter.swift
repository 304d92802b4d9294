import Foundation
import TestRandom
import TestServer
import Testing
import TrigpointAPI

extension Site {
    static func litter(_ body: (Site) async throws -> Void) async throws {
        try await with(preset: "litter", body: body)
    }

    /// Joins the project anonymously, and returns a client for the new participant.
    func joinAnonymously() async throws -> TestClient {
        let joined: Joined = try await server.stranger.call("POST", "\(project)/participants", #"{"anonymous":true}"#)
            .decoded()
        return owner.using(token: joined.session?.token)
    }
}

extension TestClient {
    @discardableResult
    func `import`(_ text: String, _ options: ImportOptions = ImportOptions()) async throws -> ReportImport {
        try await `import`(Data(text.utf8), options)
    }

    func `import`(_ file: Data, _ options: ImportOptions = ImportOptions()) async throws -> ReportImport {
        let sent: ReportImport = try await send("POST", "\(project)/imports", body: file).decoded()
        var outcome: ReportImport = try await send(
            API.runImport, options, Argument(.project, "fields"), Argument(.reportImport, sent.id)
        ).decoded()
        while outcome.isRunning {
            try await Task.sleep(for: .milliseconds(20))
            outcome = try await get("\(project)/imports/\(sent.id)").decoded()
        }
        return outcome
    }

    func allReports(_ query: String = "", pageSize: Int = 1000) async throws -> [Report] {
        var (reports, cursor) = ([Report](), String?.some(""))
        while let next = cursor {
            let page: FeatureCollection<Report> = try await get(
                "\(project)/reports?\(query)&limit=\(pageSize)&cursor=\(next)"
            ).decoded()
            (reports, cursor) = (reports + page.features, page.nextCursor)
        }
        return reports
    }

    @discardableResult
    func set(status: String, of report: Report) async throws -> Report {
        try await call("PATCH", report.path, #"{"status":"\#(status)"}"#).decoded()
    }

    func assignRound(_ crew: String, to reports: [Report], id: Round.ID? = nil) async throws -> Reply {
        try await send(
            API.createRound, RoundDraft(id: id, name: "Monday", assignee: crew, reports: reports.map(\.id)),
            Argument(.project, "fields"))
    }

    @discardableResult
    func step(_ step: TaskStep.Kind, on task: FieldTask, with reports: [Report] = []) async throws -> FieldTask {
        let draft = TaskStepDraft(step: step, text: "Because", reports: reports.map(\.id))
        return try await send(API.takeTaskStep, draft, Argument(.project, "fields"), Argument(.task, task.id)).decoded()
    }
}

extension SeededRandom {
    /// Returns a CSV file of reports: in a dense town, in sparse country, across the antimeridian and on one spot.
    mutating func reportsFile(count: Int) -> String {
        let rows = (0..<count).map { row in
            let (latitude, longitude, spread) = pick([
                (42.2, 20.7, 0.004), (42.2, 20.7, 0.004), (42.0, 21.0, 2), (-17.0, 180.0, 0.05), (42.2, 20.7, 0),
            ])
            let east = (longitude + number(in: -spread...spread)).remainder(dividingBy: 360)
            return
                "\(row),\(latitude + number(in: -spread...spread)),\(east),\(pick(["open", "cleaned", "scheduled"])),\(1_700_000_000 + row * 7919 % 100_003)"
        }
        return (["id,lat,lon,status,time"] + rows).joined(separator: "\n")
    }

    mutating func mapView() throws -> (box: BoundingBox, zoom: Int) {
        let (latitude, longitude) = pick([(42.2, 20.7), (42.2, 20.7), (-17.0, 180.0)])
        let (size, zoom) = pick([(0.001, 18), (0.005, 15), (0.05, 12), (3, 6), (40, 2)])
        let reach = (0..<4).map { _ in number(in: -0.1 * size...size) + 0.11 * size * Double(integer(in: 0...1)) }
        let box = BoundingBox(
            west: longitude - reach[0], south: latitude - abs(reach[1]), east: longitude + reach[2],
            north: latitude + abs(reach[3]))
        return (try #require(box), zoom)
    }
}

extension TestClient {
    /// Releases the reports to the public, provided that their versions have not changed.
    @discardableResult
    func release(_ reports: Report...) async throws -> Reply {
        let seen = reports.map { BulkEdit.ReportVersion(id: $0.id, version: $0.version) }
        return try await send(API.release, Release(reports: seen), Argument(.project, "fields"))
    }

    func awaitingRelease() async throws -> [Report.ID] {
        try await send(API.awaitingRelease, Argument(.project, "fields")).decoded(as: FeatureCollection<Report>.self)
            .features.map(\.id)
    }
}
