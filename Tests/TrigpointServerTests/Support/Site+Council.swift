import Foundation
import TestServer
import Testing
import TrigpointAPI

@testable import TrigpointServices
@testable import TrigpointStore

extension Site {
    /// Sends the public site's form as a browser does, and returns the reply.
    func sendForm(_ values: [String: String] = [:], photo: Data? = nil, to path: String = "/projects/fields/report")
        async throws -> TestClient.Reply
    {
        let usual = ["key": "\(Report.ID())", "latitude": "52.005", "longitude": "5.005", "description": "Bags"]
        var body = Data()
        for (name, value) in usual.merging(values, uniquingKeysWith: { $1 }) {
            body += Data("--edge\r\nContent-Disposition: form-data; name=\"\(name)\"\r\n\r\n\(value)\r\n".utf8)
        }
        body += Data("--edge\r\nContent-Disposition: form-data; name=\"photo\"; filename=\"\"\r\n\r\n".utf8)
        body += (photo ?? Data()) + Data("\r\n--edge--\r\n".utf8)
        return try await server.stranger.browser.send(
            "POST", path, headers: ["Content-Type": "multipart/form-data; boundary=edge"], body: body)
    }

    /// Reports from the public site. Returns the private link, and the report as the owner sees it.
    @discardableResult
    func reportAsResident(_ values: [String: String] = [:], photo: Data? = nil) async throws -> (
        link: String, report: Report
    ) {
        let reply = try await sendForm(values, photo: photo)
        let link = String(try #require(reply["Location"], "\(reply.text)").prefix { $0 != "?" })
        return (link, try await owner.refetch(services.following.report(at: secret(of: link)).report))
    }

    /// Adds a ward that reaches from 52 to 52.01 north, and for a hundredth of a degree east of `west`.
    @discardableResult
    func addWard(_ name: String, west: Double) async throws -> Area {
        let corners = [(52, west), (52, west + 0.01), (52.01, west + 0.01), (52.01, west)].compactMap {
            Coordinate(latitude: $0, longitude: $1)
        }
        return try await owner.addArea(name, corners: corners).decoded()
    }

    func patch(_ json: String) async throws {
        let _: Project = try await owner.call("PATCH", project, json).decoded()
    }

}

extension TestClient {
    @discardableResult
    func triage(_ action: TriageAction, _ reports: Report..., update: String? = nil) async throws -> Reply {
        let seen = reports.map { BulkEdit.ReportVersion(id: $0.id, version: $0.version) }
        return try await send(
            API.triage, TriageStep(action: action, reports: seen, update: update), Argument(.project, "fields"))
    }

    func updates(on report: Report) async throws -> [String] {
        try await get("\(report.path)/updates").decoded(as: Page<ReportUpdate>.self).items.map(\.text)
    }

    func dashboard(_ query: String = "") async throws -> Dashboard {
        try await get("\(project)/dashboard?\(query)").decoded()
    }
}
